#include "interchange/archive/archive_import.h"

#include "interchange/import/entry_batch.h"

namespace coppice {
namespace {

// Whether the two agree wherever both have an entry. One that was deleted on either side does not count against it.
bool isSameSession(const Store &store, const SessionInfo &info, const ArchivedSession &archived) {
    const Result<Tree> tree = store.entries().tree(info.id);
    const ArchivedEntry *lastShared = nullptr;
    for (const ArchivedEntry &entry : archived.entries) {
        const Node *node = tree ? tree->find(entry.node.id) : nullptr;
        if (node && *node != entry.node)
            return false;
        lastShared = node ? &entry : lastShared;
    }
    if (!lastShared)
        return false;
    const auto stored = store.entries().load(info.id, {lastShared->node.id});
    return stored && stored->first()->time == lastShared->time;
}

// With id 0 if the store lacks it.
Result<SessionInfo> sessionLike(const Store &store, const ArchivedSession &archived) {
    return store.sessions().list().map([&](const QList<SessionInfo> &sessions) {
        const auto same = std::ranges::find_if(sessions, [&](const SessionInfo &info) {
            return info.createdAt == archived.info.createdAt && isSameSession(store, info, archived);
        });
        return same == sessions.end() ? SessionInfo() : *same;
    });
}

Result<SessionId> createLike(const Store &store, const ArchivedSession &archived, SessionId caller) {
    const SessionInfo &info = archived.info;
    Sessions sessions = store.sessions();
    return sessions.create(ImportedSession{info.source, {}, info.folder, info.title, info.createdAt})
        .and_then([&](SessionId id) {
            return sessions.setPinned(id, info.pinned)
                .and_then([&] { return sessions.setArchived(id, info.archived); })
                .and_then([&] { return sessions.setDraft(id, archived.draft); })
                .and_then([&] { return sessions.setDraftAttachments(id, archived.draftAttachments); })
                .and_then([&] { return sessions.setCaller(id, caller, info.calledAt); })
                .map([&] { return id; });
        });
}

Result<void> restoreBeside(const Store &store, SessionId session, const ArchivedSession &archived,
                           const QSet<EntryId> &added) {
    Sessions sessions = store.sessions();
    Result<void> outcome =
        added.contains(archived.info.leaf) ? sessions.setLeaf(session, archived.info.leaf) : Result<void>();
    for (auto label = archived.labels.begin(); outcome && label != archived.labels.end(); ++label)
        if (added.contains(label.key()))
            outcome = sessions.setLabel(session, label.key(), *label);
    for (const EntryId pin : archived.pins)
        if (outcome && added.contains(pin))
            outcome = sessions.setPinned(session, pin, true);
    return outcome;
}

Result<qsizetype> bookNew(const Store &store, SessionId session, QList<LedgerRow> rows) {
    if (rows.isEmpty())
        return 0;
    return identitiesBooked(store, session, rows.first().time).and_then([&](const QSet<quint64> &booked) {
        rows.removeIf([&](const LedgerRow &row) { return booked.contains(identityOf(row)); });
        for (LedgerRow &row : rows)
            row.session = session;
        return store.ledger().add(rows);
    });
}

class Restoration {
public:
    Restoration(SharedStore &store, Archive &archive, const ArchivedSession &session)
        : m_store(store), m_archive(archive), m_session(session) {}

    Result<ImportedTree> run(SessionId caller, const std::function<bool()> &cancelled) {
        m_caller = caller;
        Result<void> outcome = m_store.read([&](const Store &store) { return findSession(store); });
        for (const ArchivedEntry &entry : m_session.entries) {
            const EntryId parent = entry.node.parent;
            if (!outcome || entry.node.id <= m_lastEntry ||
                (parent != noEntry && !m_added.contains(parent) && !m_tree.find(parent)))
                continue;
            m_added += entry.node.id;
            outcome = m_archive.pack(entry).map([&](PackedEntry packed) { m_batch.add(std::move(packed)); });
            if (outcome && m_batch.isFull())
                outcome =
                    write(false).and_then([&] { return cancelled() ? failure(ErrorCode::Cancelled) : Result<void>(); });
        }
        m_done.addedEntries = m_added.size();
        return outcome.and_then([&] { return write(true); }).map([&] { return m_done; });
    }

private:
    Result<void> findSession(const Store &store) {
        return sessionLike(store, m_session).and_then([&](const SessionInfo &info) -> Result<void> {
            m_done = {.session = info.id, .isNew = info.id == 0};
            m_lastEntry = info.lastEntry;
            if (m_done.isNew)
                return {};
            return store.entries().tree(info.id).map([&](Tree tree) { m_tree = std::move(tree); });
        });
    }

    Result<void> write(bool isLast) {
        const SessionId stored = m_done.session;
        const auto writeBatch = [&](const Store &store) {
            return (stored != 0 ? Result<SessionId>(stored) : createLike(store, m_session, m_caller))
                .and_then([&](SessionId session) {
                    return store.entries().append(m_done.session = session, m_batch.entries());
                })
                .and_then([&] { return isLast ? finish(store) : Result<void>(); });
        };
        return m_store.write(m_batch.bytes(), writeBatch).map([&] { m_batch = {}; });
    }

    Result<void> finish(const Store &store) {
        return restoreBeside(store, m_done.session, m_session, m_added)
            .and_then([&] { return store.imports().adopt(m_done.session, m_session.provenance); })
            .and_then([&] { return bookNew(store, m_done.session, m_session.requests); })
            .map([&](qsizetype added) { m_done.addedRequests = added; });
    }

    SharedStore &m_store;
    Archive &m_archive;
    const ArchivedSession &m_session;
    SessionId m_caller = 0;
    ImportedTree m_done;
    EntryId m_lastEntry = noEntry;
    Tree m_tree;
    QSet<EntryId> m_added;
    EntryBatch m_batch;
};

} // namespace

Result<QList<ImportedTree>> restoreArchive(SharedStore &store, Archive &archive,
                                           const std::function<bool()> &cancelled) {
    QList<ImportedTree> trees;
    for (const ArchivedSession &session : archive.sessions()) {
        const Result<ImportedTree> tree =
            Restoration(store, archive, session).run(trees.value(session.info.caller - 1).session, cancelled);
        if (!tree)
            return failure(tree.error());
        trees += *tree;
    }
    return trees;
}

} // namespace coppice
