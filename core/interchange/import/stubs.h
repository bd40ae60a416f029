#pragma once

#include "store/store.h"

namespace coppice {

// A log that is read while a reply is being written gives a stub of that reply. Entries never change, so the whole one
// later stands beside it. This deletes each such stub, unless the user has gone on from it, labelled it or pinned it.
// `earlier` are the entries that earlier imports made, and `current` those of the log as it reads now.
Result<void> removeStubs(const Store &store, SessionId session, const QSet<EntryId> &earlier,
                         const QSet<EntryId> &current);

} // namespace coppice
