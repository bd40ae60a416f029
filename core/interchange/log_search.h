#pragma once

#include "base/result.h"

#include <QStringList>

namespace coppice {

struct FoundLog {
    QString path; // absolute
    qint64 size = 0;
    qint64 modified = 0;
    bool wasNamed = false; // by itself, not as part of a folder
};

// Whether it ends in .jsonl or .jsonl.zst.
bool isNamedAsLog(QStringView path);

// Each named file, and the files so named in and below each named folder, in order of path.
Result<QList<FoundLog>> findLogs(const QStringList &paths);

// Says that `paths` hold nothing that can be read as a log.
QString noLogsIn(const QStringList &paths);

struct LogFolder {
    QString tool;
    QString path;
};

// Those of the three tools' usual folders that exist.
QList<LogFolder> usualLogFolders();

} // namespace coppice
