#pragma once

#include <QStringList>

#include <optional>

namespace coppice {

// The words of each command in a line such as `make -j2 && ./test | tail`. Nothing, if the line does anything but
// chain plain commands: if it substitutes, expands a variable, groups, or redirects to or from a file.
std::optional<QList<QStringList>> plainCommandsIn(const QString &line);

} // namespace coppice
