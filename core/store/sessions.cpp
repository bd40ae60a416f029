#include "store/sessions.h"

#include "session/entry_json.h"
#include "store/blobs.h"
#include "store/project.h"
#include "store/search_index.h"

#include <QDateTime>

namespace coppice {
namespace {

const std::string selectSessions =
    "SELECT id, title, folder, leaf, last_entry, updated_at, created_at, project, pinned, "
    "archived, source, forked_from, forked_at, caller, called_at "
    "FROM sessions WHERE deleted_at IS NULL ";

SessionInfo takeSession(Query &row) {
    SessionInfo info;
    row.takeInto(info.id, info.title, info.folder, info.leaf, info.lastEntry, info.updatedAt, info.createdAt,
                 info.project, info.pinned, info.archived, info.source, info.forkedFrom, info.forkedAt, info.caller,
                 info.calledAt);
    return info;
}

[[noreturn]] void refuseUnknown(SessionId session) {
    refuse(ErrorCode::NotFound, u"There is no session %1."_s.arg(session));
}

template <typename T>
Result<void> updateSession(Database &database, std::string_view sql, SessionId session, const T &value) {
    return database.write([&] {
        if (database.run(sql, value, session) == 0)
            refuseUnknown(session);
    });
}

qint64 keyOfLive(Database &database, SessionId session, EntryId entry) {
    const qint64 key = keyOf(session, std::clamp<EntryId>(entry, 0, highestEntry));
    if (!database.first("SELECT key FROM entries WHERE key = ? AND deleted_at IS NULL", key))
        refuse(ErrorCode::NotFound, u"Session %1 has no entry %2."_s.arg(session).arg(entry));
    return key;
}

// Only a hash is kept, since it outlives a purge.
QByteArray originHash(const QString &source, const QString &origin) {
    return bytesOf(Hash::of((source + u'\n' + origin).toUtf8()));
}

} // namespace

Result<SessionId> Sessions::create(const QString &folder) {
    return create(ImportedSession{.folder = folder, .createdAt = QDateTime::currentMSecsSinceEpoch()});
}

Result<SessionId> Sessions::create(const ImportedSession &imported) {
    const QString project = projectOf(imported.folder);
    return m_database.write([&] {
        const SessionId session = m_database.insert(
            "INSERT INTO sessions (title, folder, project, source, created_at, updated_at) VALUES (?, ?, ?, ?, ?5, ?5)",
            imported.title, imported.folder, project, imported.source, imported.createdAt);
        if (!imported.origin.isEmpty())
            m_database.run("INSERT OR REPLACE INTO origins VALUES (?, ?)", originHash(imported.source, imported.origin),
                           session);
        return session;
    });
}

Result<SessionId> Sessions::fork(SessionId session, EntryId entry) {
    return m_database.write([&] {
        const QList<EntryId> path = valueOf(Entries(m_database).tree(session)).pathTo(entry);
        keyOfLive(m_database, session, entry);
        const SessionId fork = m_database.insert(
            "INSERT INTO sessions (title, folder, project, leaf, last_entry, created_at, updated_at, forked_from, "
            "forked_at) SELECT title, folder, project, ?1, ?1, ?2, ?2, id, ?1 FROM sessions WHERE id = ?3",
            entry, QDateTime::currentMSecsSinceEpoch(), session);
        for (const EntryId id : path)
            for (
                const char *copy :
                {"INSERT INTO entries SELECT ?, parent, kind, marks, bytes, time, body, NULL FROM entries WHERE key = ?",
                 "INSERT INTO spills SELECT ?, blob FROM spills WHERE key = ?",
                 "INSERT INTO labels SELECT ?, text FROM labels WHERE key = ?",
                 "INSERT INTO pins SELECT ? FROM pins WHERE key = ?",
                 "INSERT INTO prepared_rewrites SELECT ?, json FROM prepared_rewrites WHERE key = ?"})
                m_database.run(copy, keyOf(fork, id), keyOf(session, id));
        for (const EntryId id : path) {
            const qint64 key = keyOf(fork, id);
            addToIndex(m_database, key, indexTermsOf(searchableTextOf(m_database, entryAt(m_database, key))));
        }
        return fork;
    });
}

Result<SessionInfo> Sessions::find(SessionId session) const {
    static const std::string sql = selectSessions + "AND id = ?";
    return m_database.read([&] {
        Query row = m_database.query(sql, session);
        if (!row.next())
            refuseUnknown(session);
        return takeSession(row);
    });
}

Result<SessionId> Sessions::importedAs(const QString &source, const QString &origin) const {
    return m_database.read([&] {
        return m_database.first("SELECT session FROM origins WHERE hash = ?", originHash(source, origin)).value_or(0);
    });
}

Result<QList<SessionInfo>> Sessions::list() const {
    static const std::string sql = selectSessions + "ORDER BY updated_at DESC, id DESC";
    return m_database.read([&] {
        QList<SessionInfo> sessions;
        for (Query rows = m_database.query(sql); rows.next();)
            sessions += takeSession(rows);
        return sessions;
    });
}

Result<QList<SessionInfo>> Sessions::titled(const QString &text, qsizetype most) const {
    return m_database.read([&] {
        // SQLite folds the case of ASCII alone.
        QList<std::pair<qint64, SessionId>> matches;
        for (Query rows = m_database.query("SELECT title, updated_at, id FROM sessions WHERE deleted_at IS NULL");
             rows.next();)
            if (rows.take<QString>().contains(text, Qt::CaseInsensitive))
                matches.append({rows.take(), rows.take()});
        std::ranges::sort(matches, std::greater());
        QList<SessionInfo> sessions;
        for (const auto &match : matches.mid(0, most))
            sessions += valueOf(find(match.second));
        return sessions;
    });
}

Result<void> Sessions::setTitle(SessionId session, const QString &title) {
    return updateSession(m_database, "UPDATE sessions SET title = ? WHERE id = ?", session, title);
}

Result<void> Sessions::setLeaf(SessionId session, EntryId leaf) {
    return m_database.write([&] {
        keyOfLive(m_database, session, leaf);
        m_database.run("UPDATE sessions SET leaf = ? WHERE id = ?", leaf, session);
    });
}

Result<void> Sessions::setPinned(SessionId session, bool pinned) {
    return updateSession(m_database, "UPDATE sessions SET pinned = ? WHERE id = ?", session, pinned);
}

Result<void> Sessions::setArchived(SessionId session, bool archived) {
    return updateSession(m_database, "UPDATE sessions SET archived = ? WHERE id = ?", session, archived);
}

Result<void> Sessions::setCaller(SessionId session, SessionId caller, EntryId calledAt) {
    return m_database.write([&] {
        m_database.run("UPDATE sessions SET caller = ?, called_at = ? WHERE id = ?", caller, calledAt, session);
    });
}

Result<QString> Sessions::draft(SessionId session) const {
    return m_database.read([&] {
        return m_database.first<QString>("SELECT text FROM drafts WHERE session = ?", session).value_or(QString());
    });
}

Result<void> Sessions::setDraft(SessionId session, const QString &text) {
    return m_database.write([&] {
        if (text.isEmpty())
            m_database.run("DELETE FROM drafts WHERE session = ?", session);
        else
            m_database.run("INSERT OR REPLACE INTO drafts VALUES (?, ?)", session, text);
    });
}

Result<Blocks> Sessions::draftAttachments(SessionId session) const {
    return m_database.read([&] {
        const auto json = m_database.first<QByteArray>("SELECT json FROM draft_attachments WHERE session = ?", session);
        return json ? Blocks(contentOf(Entry{.body = valueOf(bodyFromJson(*json))})) : Blocks();
    });
}

Result<void> Sessions::setDraftAttachments(SessionId session, const Blocks &attachments) {
    return m_database.write([&] {
        if (attachments.isEmpty())
            m_database.run("DELETE FROM draft_attachments WHERE session = ?", session);
        else
            m_database.run("INSERT OR REPLACE INTO draft_attachments VALUES (?, ?)", session,
                           bodyToJson(UserMessage{attachments}));
    });
}

Result<QHash<EntryId, QString>> Sessions::labels(SessionId session) const {
    return m_database.read([&] {
        QHash<EntryId, QString> labels;
        Query rows = m_database.query(
            "SELECT key, text FROM labels CROSS JOIN entries USING (key) WHERE key BETWEEN ? AND ? AND deleted_at IS NULL",
            keyOf(session, 1), keyOf(session, highestEntry));
        while (rows.next()) {
            const EntryId entry = entryOfKey(rows.take());
            labels.insert(entry, rows.take<QString>());
        }
        return labels;
    });
}

Result<void> Sessions::setLabel(SessionId session, EntryId entry, const QString &label) {
    return m_database.write([&] {
        const qint64 key = keyOfLive(m_database, session, entry);
        if (label.isEmpty())
            m_database.run("DELETE FROM labels WHERE key = ?", key);
        else
            m_database.run("INSERT OR REPLACE INTO labels VALUES (?, ?)", key, label);
    });
}

Result<QSet<EntryId>> Sessions::pins(SessionId session) const {
    return m_database.read([&] {
        QSet<EntryId> pins;
        Query rows = m_database.query(
            "SELECT key FROM pins CROSS JOIN entries USING (key) WHERE key BETWEEN ? AND ? AND deleted_at IS NULL",
            keyOf(session, 1), keyOf(session, highestEntry));
        while (rows.next())
            pins += entryOfKey(rows.take());
        return pins;
    });
}

Result<void> Sessions::setPinned(SessionId session, EntryId entry, bool pinned) {
    return m_database.write([&] {
        m_database.run(pinned ? "INSERT OR IGNORE INTO pins VALUES (?)" : "DELETE FROM pins WHERE key = ?",
                       keyOfLive(m_database, session, entry));
    });
}

} // namespace coppice
