#pragma once

#include "context/context.h"
#include "store/store.h"

namespace coppice {

// A session's tree and requests as the store has them. A request is a pure function of a path, so any of them can be
// rebuilt from here.
class SessionRecord {
public:
    // The store must outlive the record.
    static Result<SessionRecord> read(const Store &store, SessionId session);
    // Enough to price going on from `leaf`, however long the session: of the requests, it has only those made near that
    // entry and the newest.
    static Result<SessionRecord> readNear(const Store &store, SessionId session, const Tree &tree, EntryId leaf);

    const Store &store() const { return *m_store; }
    const SessionInfo &info() const { return m_info; }
    const Tree &tree() const { return m_tree; }
    // Oldest first. For a fork, they begin with those that its source made from the path they share.
    const QList<LedgerRow> &requests() const { return m_requests; }

    Result<Context> contextAt(EntryId leaf) const;
    // When the server last saw the prompt of `request`, alone or as the start of a longer one, before `time`.
    qint64 lastUseOf(const LedgerRow &request, qint64 time) const;

private:
    using RequestsOf = std::function<Result<QList<LedgerRow>>(SessionId holder)>;

    static Result<SessionRecord> gather(const Store &store, SessionId session, const Tree &tree,
                                        const RequestsOf &requestsOf);

    const Store *m_store = nullptr;
    SessionInfo m_info;
    Tree m_tree;
    QList<LedgerRow> m_requests;
};

} // namespace coppice
