#pragma once

#include "session/entry.h"

#include <QHash>
#include <QSet>

namespace coppice {

class Database;

struct SessionInfo {
    SessionId id = 0;
    QString title;
    QString folder; // empty for a plain chat
    EntryId leaf = noEntry;
    EntryId lastEntry = noEntry; // the highest id ever given, deleted entries included
    qint64 updatedAt = 0;        // the time of its newest entry
    qint64 createdAt = 0;
    QString project; // see projectOf()
    bool pinned = false;
    bool archived = false;
    QString source;           // the tool that it was imported from, if it was
    SessionId forkedFrom = 0; // shares that session's entries up to `forkedAt`
    EntryId forkedAt = noEntry;
    SessionId caller = 0; // for a sub-agent: the session, and the entry in it, that started it
    EntryId calledAt = noEntry;
};

struct ImportedSession {
    QString source; // such as "pi"
    QString origin; // what names it in that tool
    QString folder;
    QString title;
    qint64 createdAt = 0;
};

// What lives beside the trees.
class Sessions {
public:
    explicit Sessions(Database &database) : m_database(database) {}

    Result<SessionId> create(const QString &folder);
    Result<SessionId> create(const ImportedSession &imported);
    // A new session with the path to `entry` under the same ids, and its labels and pins. What was spent stays behind.
    Result<SessionId> fork(SessionId session, EntryId entry);

    // ErrorCode::NotFound for a deleted one too.
    Result<SessionInfo> find(SessionId session) const;
    // 0 if it was never imported. A deleted one keeps its id, so that the next import need not bring it back.
    Result<SessionId> importedAs(const QString &source, const QString &origin) const;
    // Newest first, archived ones included.
    Result<QList<SessionInfo>> list() const;
    // The newest `most` whose titles hold `text`, in any case.
    Result<QList<SessionInfo>> titled(const QString &text, qsizetype most) const;

    Result<void> setTitle(SessionId session, const QString &title);
    Result<void> setLeaf(SessionId session, EntryId leaf);
    Result<void> setPinned(SessionId session, bool pinned);
    Result<void> setArchived(SessionId session, bool archived);
    Result<void> setCaller(SessionId session, SessionId caller, EntryId calledAt);

    // What is typed but not sent. Session 0 stands for one that is not yet made.
    Result<QString> draft(SessionId session) const;
    Result<void> setDraft(SessionId session, const QString &text);
    // Kept apart from the text, which changes far more often.
    Result<Blocks> draftAttachments(SessionId session) const;
    Result<void> setDraftAttachments(SessionId session, const Blocks &attachments);

    Result<QHash<EntryId, QString>> labels(SessionId session) const;
    // An empty label removes it.
    Result<void> setLabel(SessionId session, EntryId entry, const QString &label);

    // Messages that outlast every compaction word for word.
    Result<QSet<EntryId>> pins(SessionId session) const;
    Result<void> setPinned(SessionId session, EntryId entry, bool pinned);

private:
    Database &m_database;
};

} // namespace coppice
