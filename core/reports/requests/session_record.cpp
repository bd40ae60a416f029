#include "reports/requests/session_record.h"

#include "context/projection.h"

namespace coppice {

Result<SessionRecord> SessionRecord::read(const Store &store, SessionId session) {
    return store.entries().tree(session).and_then([&](const Tree &tree) {
        return gather(store, session, tree, [&](SessionId holder) { return store.ledger().rows(holder); });
    });
}

Result<SessionRecord> SessionRecord::readNear(const Store &store, SessionId session, const Tree &tree, EntryId leaf) {
    constexpr qsizetype reach = 1000;
    QList<EntryId> leaves;
    for (const Node *node = tree.find(leaf); node && leaves.size() < reach; node = tree.find(node->parent))
        leaves += node->id;
    for (EntryId later = leaf + 1; later <= leaf + reach; ++later)
        if (tree.find(later))
            leaves += later;
    return gather(store, session, tree,
                  [&](SessionId holder) { return store.ledger().someRows(holder, leaves, reach); });
}

Result<SessionRecord> SessionRecord::gather(const Store &store, SessionId session, const Tree &tree,
                                            const RequestsOf &requestsOf) {
    const auto info = store.sessions().find(session);
    if (!info)
        return failure(info.error());
    SessionRecord record;
    record.m_store = &store;
    record.m_info = *info;
    record.m_tree = tree;

    EntryId sharedUpTo = std::numeric_limits<EntryId>::max();
    for (SessionId holder = session; holder != 0;) {
        Result<QList<LedgerRow>> rows = requestsOf(holder);
        if (!rows)
            return failure(rows.error());
        if (holder != session)
            rows->removeIf([&](const LedgerRow &row) { return row.leaf > sharedUpTo || !tree.find(row.leaf); });
        for (LedgerRow &row : *rows)
            row.produced = row.produced > sharedUpTo ? noEntry : row.produced;
        record.m_requests = record.m_requests.isEmpty() ? *rows : *rows + record.m_requests;
        const SessionInfo fork = store.sessions().find(holder).value_or(SessionInfo{});
        holder = fork.forkedFrom;
        sharedUpTo = std::min(sharedUpTo, fork.forkedAt);
    }
    return record;
}

Result<Context> SessionRecord::contextAt(EntryId leaf) const {
    if (!m_tree.find(leaf))
        return failure(ErrorCode::NotFound, u"Session %1 has no entry %2."_s.arg(m_info.id).arg(leaf));
    return project(m_tree, leaf, [&](const QList<EntryId> &ids) { return m_store->entries().load(m_info.id, ids); });
}

qint64 SessionRecord::lastUseOf(const LedgerRow &request, qint64 time) const {
    QSet<EntryId> extending{request.leaf};
    for (qsizetype at = m_tree.indexOf(request.leaf) + 1; at < m_tree.nodes().size(); ++at)
        if (const Node &node = m_tree.nodes()[at];
            node.kind != Kind::Rewrite && node.kind != Kind::Setup && extending.contains(node.parent))
            extending += node.id;

    qint64 last = request.time + request.firstTokenMs;
    for (const LedgerRow &row : m_requests) {
        const bool repeats =
            row.account.purpose != Purpose::WarmUp && row.fingerprint.messages >= request.fingerprint.messages;
        if (row.time < time && row.usage.prompt() > 0 && repeats && extending.contains(row.leaf))
            last = std::max(last, row.time + row.firstTokenMs);
    }
    return last;
}

} // namespace coppice
