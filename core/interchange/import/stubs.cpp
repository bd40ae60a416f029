#include "interchange/import/stubs.h"

namespace coppice {
namespace {

using Successors = QHash<EntryId, EntryId>;

// The branches that leave the log's present tree, each with its top first.
QList<QList<Node>> strayBranchesOf(const Tree &tree, const QSet<EntryId> &current) {
    QList<QList<Node>> branches;
    QHash<EntryId, qsizetype> branchOf;
    for (const Node &node : tree.nodes()) {
        if (current.contains(node.id))
            continue;
        const qsizetype branch = branchOf.value(node.parent, branches.size());
        if (branch == branches.size())
            branches.emplaceBack();
        branches[branch] += node;
        branchOf.insert(node.id, branch);
    }
    return branches;
}

class StubRemoval {
public:
    StubRemoval(const Store &store, SessionId session, const QSet<EntryId> &current)
        : m_store(store), m_session(session), m_current(current) {}

    Result<void> run(const Tree &tree, const QSet<EntryId> &untouched) const {
        Result<void> outcome;
        for (const QList<Node> &branch : strayBranchesOf(tree, m_current))
            if (outcome && std::ranges::all_of(branch, [&](const Node &node) { return untouched.contains(node.id); }))
                outcome = removeIfRestated(tree, branch);
        return outcome;
    }

private:
    // A stray branch may also be from another file of the session, and is then all that is left of its text.
    Result<void> removeIfRestated(const Tree &tree, const QList<Node> &branch) const {
        Successors successors;
        for (const Node &stub : branch) {
            const EntryId successor = successorOf(tree, stub, branch.last().id);
            if (successor == noEntry)
                return {};
            successors.insert(stub.id, successor);
        }
        return m_store.trash().deleteBranch(m_session, branch.first().id).and_then([&](const Deletion &) {
            return moveSubAgents(successors);
        });
    }

    // The same message with at least as much text. Entries are added in the log's order, so it is among the first few.
    EntryId successorOf(const Tree &tree, const Node &stub, EntryId addedAfter) const {
        constexpr int mostCandidates = 200;
        const std::optional<qint64> time = timeOf(stub.id);
        int candidates = 0;
        for (qsizetype at = tree.indexOf(addedAfter) + 1;
             time && at < tree.nodes().size() && candidates < mostCandidates; ++at) {
            const Node &node = tree.nodes().at(at);
            if (node.kind != stub.kind || node.bytes < stub.bytes || !m_current.contains(node.id))
                continue;
            if (timeOf(node.id) == time)
                return node.id;
            ++candidates;
        }
        return noEntry;
    }

    std::optional<qint64> timeOf(EntryId entry) const {
        const Result<QList<EntryPtr>> loaded = m_store.entries().load(m_session, {entry});
        return loaded ? std::optional(loaded->first()->time) : std::nullopt;
    }

    Result<void> moveSubAgents(const Successors &successors) const {
        return m_store.sessions().list().and_then([&](const QList<SessionInfo> &sessions) {
            Result<void> outcome;
            for (const SessionInfo &agent : sessions)
                if (outcome && agent.caller == m_session && successors.contains(agent.calledAt))
                    outcome = m_store.sessions().setCaller(agent.id, m_session, successors.value(agent.calledAt));
            return outcome;
        });
    }

    const Store &m_store;
    SessionId m_session;
    const QSet<EntryId> &m_current;
};

} // namespace

Result<void> removeStubs(const Store &store, SessionId session, const QSet<EntryId> &earlier,
                         const QSet<EntryId> &current) {
    QSet<EntryId> untouched = earlier - current;
    if (untouched.isEmpty())
        return {};
    return store.sessions()
        .labels(session)
        .and_then([&](const QHash<EntryId, QString> &labels) {
            untouched -= QSet<EntryId>(labels.keyBegin(), labels.keyEnd());
            return store.sessions().pins(session);
        })
        .and_then([&](const QSet<EntryId> &pins) {
            untouched -= pins;
            return store.entries().tree(session);
        })
        .and_then([&](const Tree &tree) { return StubRemoval(store, session, current).run(tree, untouched); });
}

} // namespace coppice
