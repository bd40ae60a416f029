#pragma once

#include "checkpoints/disk.h"

namespace coppice {

// A unified diff that also tells of what no line shows: permissions, line ends, and an empty file.
Utf8 diffOfFiles(const QString &path, const DiskFile &before, const DiskFile &after);

} // namespace coppice
