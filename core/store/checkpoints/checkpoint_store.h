#pragma once

#include "session/entry.h"

#include <QHash>

#include <functional>

namespace coppice {

class Database;

struct FileVersion {
    Hash content;     // of a symbolic link: where it points
    quint32 mode = 0; // as stat() has it; 0 where there is no file

    bool exists() const { return mode != 0; }
    bool operator==(const FileVersion &) const = default;
};

struct FileChange {
    QByteArray path; // relative to the folder, in the file system's own bytes
    FileVersion before;
    FileVersion after;

    bool operator==(const FileChange &) const = default;
};

// One change to the folder: by a tool call, or by a restore. Those of tool calls form a tree, whose root is 0.
struct Checkpoint {
    qint64 id = 0;
    SessionId family = 0; // the first of a session and its forks
    SessionId session = 0;
    EntryId entry = noEntry; // the call's result, or the leaf before the restore; none once purged
    qint64 parent = 0;       // where the files were before
    std::optional<qint64> restored;
    bool unfinished = false; // a restore, or its undoing, has not written all of its files

    // Where the files were afterwards.
    qint64 outcome() const { return restored.value_or(id); }
};

// By the path of each folder, what it held when it was last looked at.
using Listings = QHash<QByteArray, QByteArray>;

// The checkpoints of one folder. They have a file of their own, so writing them never keeps a session waiting.
class CheckpointStore {
public:
    static Result<CheckpointStore> open(const QString &file);

    CheckpointStore(CheckpointStore &&) noexcept;
    CheckpointStore &operator=(CheckpointStore &&) noexcept;
    ~CheckpointStore();

    Result<void> atomically(const std::function<Result<void>()> &work) const;

    Result<Hash> keep(const QByteArray &content) const;
    Result<QByteArray> content(const Hash &hash) const;

    Result<Listings> listings() const;
    // An empty listing removes it.
    Result<void> putListing(const QByteArray &folder, const QByteArray &listing) const;

    // The family under which the session has checkpoints, or 0.
    Result<SessionId> familyOf(SessionId session) const;
    // Oldest first. Family 0 stands for all.
    Result<QList<Checkpoint>> checkpoints(SessionId family) const;
    // An empty checkpoint if there is none.
    Result<Checkpoint> newest(SessionId family) const;
    Result<QList<FileChange>> changesOf(qint64 checkpoint) const;
    // Its parent is where the family's files last were. Returns its id.
    Result<qint64> add(const Checkpoint &checkpoint, const QList<FileChange> &changes) const;
    Result<void> setUnfinished(qint64 checkpoint, bool unfinished) const;
    Result<void> remove(qint64 checkpoint) const;

    // Empties the write-ahead log: what was written outlasts a power cut, and what was purged is gone.
    Result<void> flush() const;
    // Empties the checkpoints, forgets the listings, and wipes every copy that no other checkpoint needs.
    Result<void> purge(const QList<qint64> &checkpoints) const;

private:
    explicit CheckpointStore(std::unique_ptr<Database> database);

    std::unique_ptr<Database> m_database;
};

} // namespace coppice
