#include "ui/transcript/forks.h"

namespace coppice {

Forks::Forks(const Tree &tree) {
    QList<EntryId> firstChild(tree.nodes().size() + 1, noEntry); // the first place is for the roots
    for (const Node &node : tree.nodes()) {
        EntryId &first = firstChild[tree.indexOf(node.parent) + 1];
        if (first == noEntry) {
            first = node.id;
            continue;
        }
        QList<EntryId> &children = m_children[node.parent];
        if (children.isEmpty())
            children += first;
        children += node.id;
    }
}

void Forks::grow(const Tree &tree) {
    const EntryId parent = tree.nodes().constLast().parent;
    if (const QList<EntryId> children = tree.childrenOf(parent); children.size() > 1)
        m_children.insert(parent, children);
}

EntryId endOfBranch(const Tree &tree, EntryId entry, EntryId leaf) {
    return entry != leaf && tree.isOnPath(entry, leaf) ? leaf : tree.newestBelow(entry);
}

QList<EntryId> pathApart(const Tree &tree, EntryId tip, EntryId other) {
    const QList<EntryId> path = tree.pathTo(tip);
    const QList<EntryId> otherPath = tree.pathTo(other);
    return {std::ranges::mismatch(path, otherPath).in1, path.end()};
}

} // namespace coppice
