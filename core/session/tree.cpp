#include "session/tree.h"

#include <QSet>

#include <algorithm>

namespace coppice {
namespace {

Outcome outcomeOf(const Entry &entry) {
    if (const auto *message = entry.as<AssistantMessage>())
        return message->outcome;
    if (const auto *result = entry.as<ToolResult>())
        return result->outcome;
    return Outcome::Done;
}

} // namespace

Node Node::of(const Entry &entry) {
    Node node{.id = entry.id, .parent = entry.parent, .bytes = plainTextOf(entry).size(), .kind = entry.kind()};
    const auto *rewrite = entry.as<Rewrite>();
    node.marks.setFlag(Compacts, rewrite && rewrite->compaction);
    node.marks.setFlag(Failed, outcomeOf(entry) == Outcome::Failed);
    node.marks.setFlag(Stopped, outcomeOf(entry) == Outcome::Stopped);
    for (const Block &block : contentOf(entry)) {
        if (const auto *text = std::get_if<Text>(&block); text && text->spill)
            node.marks |= Spilled;
        if (std::holds_alternative<ToolCall>(block))
            node.marks |= CallsTools;
    }
    return node;
}

qsizetype Tree::indexOf(EntryId id) const {
    // Ids have gaps only after a deletion or a fork.
    if (id > 0 && id <= m_nodes.size() && m_nodes[id - 1].id == id)
        return id - 1;
    const auto found = std::ranges::lower_bound(m_nodes, id, {}, &Node::id);
    return found != m_nodes.end() && found->id == id ? found - m_nodes.begin() : -1;
}

const Node *Tree::find(EntryId id) const {
    const qsizetype index = indexOf(id);
    return index < 0 ? nullptr : &m_nodes[index];
}

QList<EntryId> Tree::pathTo(EntryId leaf) const {
    QList<EntryId> path;
    for (const Node *node = find(leaf); node; node = find(node->parent))
        path += node->id;
    std::ranges::reverse(path);
    return path;
}

bool Tree::isOnPath(EntryId entry, EntryId leaf) const {
    const Node *node = find(leaf);
    while (node && node->id > entry)
        node = find(node->parent);
    return node && node->id == entry;
}

QList<EntryId> Tree::childrenOf(EntryId parent) const {
    QList<EntryId> children;
    for (qsizetype at = indexOf(parent) + 1; at < m_nodes.size(); ++at)
        if (m_nodes[at].parent == parent)
            children += m_nodes[at].id;
    return children;
}

EntryId Tree::newestBelow(EntryId entry) const {
    QSet<EntryId> below{entry};
    EntryId newest = entry;
    for (qsizetype at = indexOf(entry) + 1; at < m_nodes.size(); ++at) {
        if (below.contains(m_nodes[at].parent)) {
            newest = m_nodes[at].id;
            below += newest;
        }
    }
    return newest;
}

void Tree::add(const Node &node) {
    Q_ASSERT(m_nodes.isEmpty() || m_nodes.constLast().id < node.id);
    m_nodes += node;
}

} // namespace coppice
