#pragma once

#include "session/entry.h"

namespace coppice {

class Database;

// What it takes to undo a deletion.
struct Deletion {
    SessionId session = 0;
    EntryId branch = noEntry; // noEntry for the whole session
    EntryId leafBefore = noEntry;
    qint64 time = 0;
    EntryId leafAfter = noEntry;
};

// Deleting only marks, and so can be undone until a purge. Neither changes what was spent.
class Trash {
public:
    explicit Trash(Database &database) : m_database(database) {}

    Result<Deletion> deleteSession(SessionId session);
    // The entry and all below it. A leaf among them moves to the newest entry left at or below its parent.
    Result<Deletion> deleteBranch(SessionId session, EntryId entry);
    Result<void> undo(const Deletion &deletion);
    // Whether the entry is still in the store, be it in the trash.
    Result<bool> holds(SessionId session, EntryId entry) const;

    // Leaves nothing readable of what was deleted up to `time`, and returns the sessions that are now gone. It rewrites
    // the search index, in short steps, so call it on a worker. If it fails as Locked, the next call finishes it.
    Result<QList<SessionId>> purge(qint64 time);

private:
    Database &m_database;
};

} // namespace coppice
