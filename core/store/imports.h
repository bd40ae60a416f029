#pragma once

#include "session/entry.h"

#include <QHash>

namespace coppice {

class Database;

// What has been imported, so that the next import adds only what is new. It holds hashes, and no text.
class Imports {
public:
    using FileStates = QHash<quint64, quint64>; // by the file's path
    using Marks = QHash<quint64, EntryId>;      // the entry that each part of a log became

    // The log that a session was imported from, if any.
    struct Provenance {
        QByteArray origin;
        Marks marks;
    };

    explicit Imports(Database &database) : m_database(database) {}

    Result<FileStates> files() const;
    Result<void> noteFiles(const FileStates &files);

    Result<Marks> marks(SessionId session) const;
    Result<void> addMarks(SessionId session, const Marks &marks);

    Result<Provenance> provenance(SessionId session) const;
    // Lets `session` stand for that log, unless another does.
    Result<void> adopt(SessionId session, const Provenance &provenance);

    Result<bool> hasRequest(quint64 origin) const;

private:
    Database &m_database;
};

} // namespace coppice
