#pragma once

#include <QString>

namespace coppice {

// The main folder of the git repository that holds `folder`, also from a worktree; else `folder` itself.
QString projectOf(const QString &folder);

} // namespace coppice
