#pragma once

#include "store/entries.h"

namespace coppice {

// Entries that are packed and wait to be written together.
class EntryBatch {
public:
    void add(PackedEntry entry) {
        m_bytes += entry.terms.size() + entry.body.compressed.size() + entryOverhead;
        for (const PackedBlob &spill : std::as_const(entry.spills))
            m_bytes += spill.compressed.size();
        m_entries += std::move(entry);
    }
    bool isFull() const { return m_bytes > 1'000'000; }
    qsizetype bytes() const { return m_bytes; }
    const QList<PackedEntry> &entries() const { return m_entries; }

private:
    static constexpr qsizetype entryOverhead = 500;

    QList<PackedEntry> m_entries;
    qsizetype m_bytes = 0;
};

} // namespace coppice
