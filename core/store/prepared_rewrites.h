#pragma once

#include "session/entry.h"

#include <QHash>

namespace coppice {

class Database;

// Rewrites that are prepared but not applied, each under the last entry that it covers.
class PreparedRewrites {
public:
    explicit PreparedRewrites(Database &database) : m_database(database) {}

    Result<QHash<EntryId, Rewrite>> of(SessionId session) const;
    Result<void> put(SessionId session, EntryId lastCovered, const Rewrite &rewrite);
    Result<void> drop(SessionId session, EntryId lastCovered);

private:
    Database &m_database;
};

} // namespace coppice
