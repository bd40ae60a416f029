#pragma once

#include "interchange/logged_spending.h"
#include "store/store.h"

namespace coppice {

// An export that comes home repeats what its session spent. In another store that number has other requests.
void dropBooked(const Store &store, SessionId exported, Claims &claims);

// Puts each claimed request into the ledger once, in this import and all others. Returns how many were new.
Result<qsizetype> bookClaims(const Store &store, QList<Claims> &all);

} // namespace coppice
