#pragma once

#include "store/store.h"

namespace coppice {

// The folders that the window imports from at each start.
Result<QStringList> watchedFolders(const Store &store);
// Less those that are gone, or on a drive that is not there.
QStringList presentWatchedFolders(const Store &store);
Result<void> setWatchedFolders(const Store &store, const QStringList &folders);
// Adds those of `paths` that are folders.
Result<void> watchFolders(const Store &store, const QStringList &paths);

} // namespace coppice
