#include "store/trash.h"

#include "store/blobs.h"
#include "store/search_index.h"
#include "store/sessions.h"

#include <QDateTime>

namespace coppice {
namespace {

// Stands among the facts from a purge's first step to its last, so that one that was cut short is taken up again.
constexpr const char *notePurgeBegun = "INSERT OR REPLACE INTO facts VALUES ('purging', '1')";

// Repeats `step` while it returns true, each time in a transaction of its own, and lets other writers in between.
template <typename Step>
void inSteps(Database &database, Step step) {
    for (const WaitingWriters others(database.file()); valueOf(database.write(step));)
        others.giveWay();
}

QList<qint64> columnOf(Database &database, std::string_view sql, qint64 time) {
    QList<qint64> values;
    for (Query rows = database.query(sql, time); rows.next();)
        values += rows.take();
    return values;
}

// From here on there is no undoing: the entries count as deleted long ago, and the session is gone.
QList<SessionId> removeSessions(Database &database, qint64 time) {
    const QList<SessionId> sessions = columnOf(database, "SELECT id FROM sessions WHERE deleted_at <= ?", time);
    for (const SessionId session : sessions) {
        database.run("UPDATE entries SET deleted_at = 0 WHERE key BETWEEN ? AND ?", keyOf(session, 0),
                     keyOf(session, highestEntry));
        database.run("DELETE FROM drafts WHERE session = ?", session);
        database.run("DELETE FROM draft_attachments WHERE session = ?", session);
        database.run("DELETE FROM sessions WHERE id = ?", session);
    }
    if (database.run("UPDATE entries SET deleted_at = 0 WHERE deleted_at <= ?", time) > 0 || !sessions.isEmpty())
        database.run(notePurgeBegun);
    return sessions;
}

bool removeSomeEntries(Database &database) {
    const QList<qint64> keys = columnOf(database, "SELECT key FROM entries WHERE deleted_at = ? LIMIT 500", 0);
    for (const qint64 key : keys)
        if (const Utf8 terms = indexTermsOf(searchableTextOf(database, entryAt(database, key))); !terms.isEmpty())
            database.run("INSERT INTO search (search, rowid, terms) VALUES ('delete', ?, ?)", key, terms);
    for (const qint64 key : keys)
        for (const char *removal : {"DELETE FROM entries WHERE key = ?", "DELETE FROM spills WHERE key = ?",
                                    "DELETE FROM labels WHERE key = ?", "DELETE FROM pins WHERE key = ?",
                                    "DELETE FROM prepared_rewrites WHERE key = ?",
                                    "DELETE FROM departures WHERE request IN (SELECT id FROM requests WHERE key = ?)",
                                    "DELETE FROM quotations WHERE request IN (SELECT id FROM requests WHERE key = ?)",
                                    "UPDATE requests SET break_where = NULL WHERE key = ? AND break_where IS NOT NULL"})
            database.run(removal, key);
    return !keys.isEmpty();
}

// FTS5 only notes a deletion; the words go when all of its segments are merged into one.
void rewriteIndex(Database &database) {
    constexpr int pagesAStep = 500;
    int pages = -pagesAStep; // a negative count begins the merge
    inSteps(database, [&] {
        const int before = database.connection().getTotalChanges();
        database.run("INSERT INTO search (search, rank) VALUES ('merge', ?)", std::exchange(pages, pagesAStep));
        return database.connection().getTotalChanges() - before >= 2;
    });
}

} // namespace

Result<Deletion> Trash::deleteSession(SessionId session) {
    return m_database.write([&] {
        const Deletion deletion{.session = session,
                                .leafBefore = valueOf(Sessions(m_database).find(session)).leaf,
                                .time = QDateTime::currentMSecsSinceEpoch()};
        m_database.run("UPDATE sessions SET deleted_at = ? WHERE id = ?", deletion.time, session);
        return deletion;
    });
}

Result<Deletion> Trash::deleteBranch(SessionId session, EntryId entry) {
    return m_database.write([&] {
        const Tree tree = valueOf(Entries(m_database).tree(session));
        const Node *top = tree.find(entry);
        if (!top)
            refuse(ErrorCode::NotFound, u"Session %1 has no entry %2."_s.arg(session).arg(entry));
        if (top->parent == noEntry)
            refuse(ErrorCode::BadInput, u"This is where the session begins. Delete the session instead."_s);

        // The time tells this deletion's entries from those of an earlier one.
        const qint64 latest =
            m_database.first("SELECT max(deleted_at) FROM entries WHERE deleted_at IS NOT NULL").value_or(0);
        Deletion deletion{session, entry, valueOf(Sessions(m_database).find(session)).leaf,
                          std::max(QDateTime::currentMSecsSinceEpoch(), latest + 1)};
        QSet<EntryId> doomed;
        for (const Node &node : tree.nodes()) {
            if (node.id == entry || doomed.contains(node.parent)) {
                doomed += node.id;
                m_database.run("UPDATE entries SET deleted_at = ? WHERE key = ?", deletion.time,
                               keyOf(session, node.id));
            }
        }
        if (doomed.contains(deletion.leafBefore)) {
            deletion.leafAfter = valueOf(Entries(m_database).tree(session)).newestBelow(top->parent);
            valueOf(Sessions(m_database).setLeaf(session, deletion.leafAfter));
        }
        return deletion;
    });
}

Result<void> Trash::undo(const Deletion &deletion) {
    return m_database.write([&] {
        const SessionId session = deletion.session;
        const int restored =
            deletion.branch == noEntry
                ? m_database.run("UPDATE sessions SET deleted_at = NULL WHERE id = ?", session)
                : m_database.run("UPDATE entries SET deleted_at = NULL WHERE deleted_at = ? AND key BETWEEN ? AND ?",
                                 deletion.time, keyOf(session, 0), keyOf(session, highestEntry));
        if (restored == 0)
            refuse(ErrorCode::NotFound, u"This has been deleted for good, and cannot be brought back."_s);
        if (deletion.branch == noEntry)
            return;

        const Tree tree = valueOf(Entries(m_database).tree(session));
        const Node *top = tree.find(deletion.branch);
        if (!top || !tree.find(top->parent))
            refuse(ErrorCode::BadInput, u"The branch that this one grew from is deleted too. Bring that back first."_s);
        if (valueOf(Sessions(m_database).find(session)).leaf == deletion.leafAfter && tree.find(deletion.leafBefore))
            valueOf(Sessions(m_database).setLeaf(session, deletion.leafBefore));
    });
}

Result<bool> Trash::holds(SessionId session, EntryId entry) const {
    return m_database.read(
        [&] { return m_database.first("SELECT 1 FROM entries WHERE key = ?", keyOf(session, entry)).has_value(); });
}

Result<QList<SessionId>> Trash::purge(qint64 time) {
    return Database::guarded(m_database.file(), [&] {
        QList<SessionId> sessions = valueOf(m_database.write([&] { return removeSessions(m_database, time); }));
        if (!m_database.first("SELECT 1 FROM facts WHERE name = 'purging'"))
            return sessions;
        inSteps(m_database, [&] { return removeSomeEntries(m_database); });
        valueOf(m_database.write([&] {
            m_database.run("DELETE FROM blobs WHERE id IN (SELECT id FROM blobs EXCEPT SELECT body FROM entries "
                           "EXCEPT SELECT blob FROM spills EXCEPT SELECT body FROM departures)");
        }));
        rewriteIndex(m_database);
        if (!m_database.emptyLog())
            refuse(ErrorCode::Locked, u"The store is being read, so what was deleted stays in its log for now."_s);
        m_database.run("DELETE FROM facts WHERE name = 'purging'");
        return sessions;
    });
}

} // namespace coppice
