#pragma once

#include "store/store.h"

namespace coppice {

// What a sub-agent's log says of where it was started.
struct SubAgentCall {
    SessionId session = 0;
    QString source;
    QString caller;
    QList<Hash> marks; // the surest first
};

// Hangs each sub-agent under its call, if the store has the caller.
Result<void> linkSubAgents(const Store &store, QList<SubAgentCall> calls);

} // namespace coppice
