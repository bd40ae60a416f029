#pragma once

#include "providers/request.h"
#include "settings/settings.h"
#include "store/store.h"

namespace coppice {

// Writes the ledger.
class Bookkeeper {
public:
    // Both must outlive the bookkeeper.
    Bookkeeper(const Store &store, const Settings &settings);

    // Asked before every attempt, background work included.
    Result<void> admit(SessionId session, const Request &request);
    // Told of every attempt. `leaf` ends the path that the request was made from, and `produced` is the entry that
    // holds its reply, if one does.
    Result<void> record(SessionId session, EntryId leaf, EntryId produced, const Request &request, const Reply &reply);
};

} // namespace coppice
