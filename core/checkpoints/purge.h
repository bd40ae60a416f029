#pragma once

#include "settings/home.h"
#include "store/store.h"

namespace coppice {

// Removes the copies of files that belong to what Trash::purge() has removed. Call it on a worker, and again later
// if it fails with ErrorCode::Locked.
Result<void> purgeCheckpoints(const Home &home, const Store &store);

} // namespace coppice
