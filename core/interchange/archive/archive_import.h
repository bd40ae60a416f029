#pragma once

#include "interchange/archive/archive.h"
#include "interchange/import/import_summary.h"
#include "interchange/import/shared_store.h"

namespace coppice {

// Puts an archive's sessions into the store under their own entry ids. A session that is there already gains what it
// lacks; if the two have gone different ways, the archive's becomes a session beside it. No request is booked twice.
Result<QList<ImportedTree>> restoreArchive(SharedStore &store, Archive &archive,
                                           const std::function<bool()> &cancelled);

} // namespace coppice
