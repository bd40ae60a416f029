#pragma once

#include "context/budget.h"

namespace coppice {

// The files that the tools have read and changed before `end`, added to those of `compaction`.
void addFiles(Compaction &compaction, const QList<ContextItem> &items, EntryId end);
Utf8 fileListsOf(const Compaction &compaction, qint64 mostBytes);

// A compaction that keeps the entries from `firstKept` on, with all that code adds, and no summary yet. `pinned` are
// the pinned entries of the path, and `notes` the facts that hold now.
Compaction compactionBefore(EntryId firstKept, const Context &context, const Budget &budget,
                            const QList<EntryPtr> &pinned, const QList<Note> &notes);

// The compaction less what it quotes of `entry`, as a pinned message, in the open request or as a line of an extract.
Compaction withoutQuotationOf(const Entry &entry, Compaction compaction);

} // namespace coppice
