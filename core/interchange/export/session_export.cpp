#include "interchange/export/session_export.h"

namespace coppice {

SessionExport::SessionExport(const Store &store, SessionId session, QIODevice &out)
    : m_store(store),
      m_out(out),
      m_info(valueOf(store.sessions().find(session))),
      m_tree(valueOf(store.entries().tree(session))),
      m_labels(valueOf(store.sessions().labels(session))),
      m_requests(valueOf(store.ledger().rows(session))) {}

QString SessionExport::title() const {
    return m_info.title.isEmpty() ? u"Untitled session"_s : m_info.title;
}

Entry SessionExport::entry(EntryId id) {
    const QList<EntryPtr> loaded = m_outcome ? valueOf(m_store.entries().load(m_info.id, {id})) : QList<EntryPtr>();
    return loaded.isEmpty() ? Entry() : *loaded.first();
}

QList<SessionExport::Branch> SessionExport::branches() const {
    QList<Branch> branches{{noEntry, m_tree.pathTo(m_info.leaf)}};
    QHash<EntryId, qsizetype> branchOf;
    for (const EntryId id : std::as_const(branches.first().entries))
        branchOf.insert(id, 0);
    for (const Node &node : m_tree.nodes()) {
        if (branchOf.contains(node.id))
            continue;
        qsizetype branch = branchOf.value(node.parent, 0);
        if (node.parent == noEntry || node.parent == m_info.leaf || branches.at(branch).entries.last() != node.parent) {
            branch = branches.size();
            branches += Branch{node.parent};
        }
        branches[branch].entries += node.id;
        branchOf.insert(node.id, branch);
    }
    return branches;
}

void SessionExport::require(const Result<void> &step) {
    if (m_outcome)
        m_outcome = step;
}

void SessionExport::write(QByteArrayView bytes) {
    if (m_outcome && m_out.write(bytes.data(), bytes.size()) != bytes.size())
        m_outcome = failure(ErrorCode::Storage, u"The export could not be written: %1."_s.arg(m_out.errorString()));
}

} // namespace coppice
