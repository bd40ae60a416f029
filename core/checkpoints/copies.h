#pragma once

#include "base/result.h"
#include "settings/home.h"

#include <memory>

// Where the copies of each folder's files are kept, and who may touch them.
namespace coppice {

QString checkpointsFolder(const Home &home);
QString checkpointsFile(const Home &home, const QString &folder);

// Held until its last copy is gone, against other processes too.
using CopiesLock = std::shared_ptr<const void>;

// For work that relies on copies that no checkpoint names yet. It waits for a purge to end.
Result<CopiesLock> shareCopies(const QString &file);
// For a purge. It fails with ErrorCode::Locked while the copies are shared.
Result<CopiesLock> claimCopies(const QString &file);

} // namespace coppice
