#pragma once

#include "base/result.h"

#include <QFile>

namespace coppice {

// The most that is held in memory whole, to be edited or converted.
constexpr qint64 largestWholeFile = qint64{32} << 20;

// Refuses pipes, devices and sockets, on which a read could wait for ever.
Result<void> openRegularFile(QFile &file);
Result<QByteArray> readWholeFile(const QString &path, qint64 mostBytes = largestWholeFile);

// Replaces the file in one step and keeps its permissions. Missing folders are made.
Result<void> writeWholeFile(const QString &path, const QByteArray &bytes);
// Makes the folder if need be, and closes it to other users.
Result<void> makeOwnersFolder(const QString &path);

} // namespace coppice
