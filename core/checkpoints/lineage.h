#pragma once

#include "store/store.h"

#include <QMap>

namespace coppice {

// A session and those that it was forked from, each with the last entry that it shares with them.
using Lineage = QMap<SessionId, EntryId>;

inline Lineage lineageOf(const Store &store, const SessionInfo &session) {
    EntryId shared = std::numeric_limits<EntryId>::max();
    Lineage lineage{{session.id, shared}};
    for (Result<SessionInfo> fork = session; fork && fork->forkedFrom != 0;
         fork = store.sessions().find(fork->forkedFrom)) {
        shared = std::min(shared, fork->forkedAt);
        lineage[fork->forkedFrom] = shared;
    }
    return lineage;
}

} // namespace coppice
