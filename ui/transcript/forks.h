#pragma once

#include "session/tree.h"

#include <QHash>

namespace coppice {

// The places where a tree branches.
class Forks {
public:
    Forks() = default;
    explicit Forks(const Tree &tree);

    // After the tree grew by one node.
    void grow(const Tree &tree);
    // Oldest first; empty unless there are several.
    QList<EntryId> childrenOf(EntryId parent) const { return m_children.value(parent); }

private:
    QHash<EntryId, QList<EntryId>> m_children;
};

// Where the branch through `entry` ends: at `leaf`, if that lies below it.
EntryId endOfBranch(const Tree &tree, EntryId entry, EntryId leaf);

// What the path to `tip` does not share with the path to `other`.
QList<EntryId> pathApart(const Tree &tree, EntryId tip, EntryId other);

} // namespace coppice
