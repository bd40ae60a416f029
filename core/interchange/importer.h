#pragma once

#include "interchange/logs/log.h"
#include "store/store.h"

namespace coppice {

struct ImportJob {
    QStringList paths; // files and folders
    PriceLookup prices;
    // Both are called from any of the import's threads.
    std::function<bool()> cancelled = [] { return false; };
    std::function<void(qint64 bytesDone, qint64 bytes)> progressed = [](qint64, qint64) {};
};

struct ImportSummary {
    qint64 files = 0;
    qint64 unchangedFiles = 0;
    qint64 foreignFiles = 0; // that could not be read as a log
    qint64 deletedSessions = 0;
    qint64 entries = 0;
    qint64 requests = 0;
    Totals spent; // in the new sessions
    QList<SessionId> newSessions;
    QList<SessionId> grownSessions;
    QList<logs::Problem> problems;
    bool cancelled = false;

    bool foundLogs() const { return files > foreignFiles; }
    // Such as "Imported 3 sessions, with 410 entries and 96 requests.", then what they cost.
    QString toString() const;
};

// Adds what is new in the logs, on several threads, and returns when that is done. It only reads the logs. Whatever
// stops it, the next import takes up the rest. A session that the user deleted stays away unless its file is named.
Result<ImportSummary> importLogs(const Store &store, const ImportJob &job);

// The folders that the window imports from at each start.
Result<QStringList> watchedFolders(const Store &store);
// Less those that are gone, or on a drive that is not there.
QStringList presentWatchedFolders(const Store &store);
Result<void> setWatchedFolders(const Store &store, const QStringList &folders);
// Adds those of `paths` that are folders.
Result<void> watchFolders(const Store &store, const QStringList &paths);

} // namespace coppice
