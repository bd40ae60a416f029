#pragma once

#include "session/entry.h"

#include <QFlags>

namespace coppice {

// What is known of an entry without loading its body.
struct Node {
    enum Mark : quint8 { Failed = 1, Stopped = 2, Spilled = 4, Compacts = 8, CallsTools = 16 };
    Q_DECLARE_FLAGS(Marks, Mark)

    EntryId id = noEntry;
    EntryId parent = noEntry;
    qint64 bytes = 0; // of its plain text
    Kind kind = Kind::Setup;
    Marks marks;

    static Node of(const Entry &entry);

    bool operator==(const Node &) const = default;
};

// The skeleton of a session. A copy is cheap until one of the two grows.
class Tree {
public:
    Tree() = default;
    explicit Tree(QList<Node> nodesById) : m_nodes(std::move(nodesById)) {}

    // In order of id, so parents come first.
    const QList<Node> &nodes() const { return m_nodes; }
    // The place in nodes(), or -1.
    qsizetype indexOf(EntryId id) const;
    const Node *find(EntryId id) const;

    // From the root down to `leaf`.
    QList<EntryId> pathTo(EntryId leaf) const;
    bool isOnPath(EntryId entry, EntryId leaf) const;
    QList<EntryId> childrenOf(EntryId parent) const;
    // The newest entry at or below `entry`: where that branch ends.
    EntryId newestBelow(EntryId entry) const;

    void add(const Node &node);

private:
    QList<Node> m_nodes;
};

} // namespace coppice
