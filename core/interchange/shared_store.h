#pragma once

#include "store/store.h"

#include <QMutex>

namespace coppice {

// One connection that an import's workers use in turn. SQLite has one writer at a time anyway, and a connection of
// each worker's own would lose its page cache at every write of another.
class SharedStore {
public:
    explicit SharedStore(const Store &store) : m_store(store) {}

    template <typename Work>
    auto use(Work work) {
        const QMutexLocker lock(&m_mutex);
        return work(m_store);
    }

private:
    const Store &m_store;
    QMutex m_mutex;
};

// Entries that are packed and wait to be written together: enough to make a transaction worth its cost, and so few
// that no other writer waits long.
class EntryBatch {
public:
    void add(PackedEntry entry) {
        m_bytes += entry.terms.size() + entry.body.compressed.size() + entryOverhead;
        for (const PackedBlob &spill : std::as_const(entry.spills))
            m_bytes += spill.compressed.size();
        m_entries += std::move(entry);
    }
    bool isFull() const { return m_bytes > fullBytes; }
    QList<PackedEntry> take() {
        m_bytes = 0;
        return std::exchange(m_entries, {});
    }

private:
    static constexpr qsizetype fullBytes = 2'000'000;
    static constexpr qsizetype entryOverhead = 500;

    QList<PackedEntry> m_entries;
    qsizetype m_bytes = 0;
};

// What an import did to one session.
struct ImportedTree {
    SessionId session = 0;
    bool isNew = false;
    bool isDeleted = false; // by the user, and so left alone
    qint64 addedEntries = 0;
    qint64 addedRequests = 0;
};

} // namespace coppice
