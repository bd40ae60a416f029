#pragma once

#include "store/store.h"

#include <QMutex>
#include <QWaitCondition>

#include <thread>

namespace coppice {

// The store as an import's workers share it. SQLite has one writer at a time, so they write through one connection,
// on a thread of its own. Writes that wait for it go together into one transaction: that writes fewer pages, and makes
// fewer and larger segments of the search index.
class SharedStore {
public:
    using Write = std::function<Result<void>(const Store &)>;

    SharedStore(const Store &writer, const Store &reader);
    ~SharedStore();

    // It sees every write that has returned, and waits for none.
    template <typename Work>
    auto read(Work work) {
        const QMutexLocker lock(&m_readerMutex);
        return work(m_reader);
    }
    // Returns once `work`, which stores about `bytes`, is committed or undone. It runs on the writer's thread,
    // and runs a second time if another write of its group failed.
    Result<void> write(qsizetype bytes, const Write &work);

private:
    struct Waiting {
        const Write &work;
        qsizetype bytes = 0;
        Result<void> outcome;
        bool isDone = false;
    };

    void serve();
    bool hasWholeGroup() const;
    QList<Waiting *> takeGroup();
    void commit(const QList<Waiting *> &group) const;

    const Store &m_writer;
    const Store &m_reader;
    QMutex m_readerMutex;
    QMutex m_mutex;
    QWaitCondition m_groupEnded;
    QList<Waiting *> m_waiting;
    QWaitCondition m_wanted;
    bool m_isClosed = false;
    std::jthread m_thread;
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
    qsizetype bytes() const { return m_bytes; }
    bool isFull() const { return m_bytes > fullBytes; }
    const QList<PackedEntry> &entries() const { return m_entries; }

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
