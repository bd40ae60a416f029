#pragma once

#include "base/text.h"

#include <optional>

namespace coppice {

// The hunks that turn `before` into `after`, under a header that names `path`. Empty if the two are the same.
Utf8 unifiedDiff(const QString &path, const Utf8 &before, const Utf8 &after);

// `base` with the changes of both sides, or nothing if they change the same lines.
std::optional<QByteArray> mergedLines(const QByteArray &base, const QByteArray &ours, const QByteArray &theirs);

} // namespace coppice
