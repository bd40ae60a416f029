#pragma once

#include "interchange/import/import_summary.h"
#include "store/store.h"

namespace coppice {

struct ImportJob {
    QStringList paths; // files and folders
    PriceLookup prices;
    // Both are called from any of the import's threads.
    std::function<bool()> cancelled = [] { return false; };
    std::function<void(qint64 bytesDone, qint64 bytes)> progressed = [](qint64, qint64) {};
};

// Adds what is new in the logs, on several threads, and returns when that is done. It only reads the logs. Whatever
// stops it, the next import takes up the rest. A session that the user deleted stays away unless its file is named.
Result<ImportSummary> importLogs(const Store &store, const ImportJob &job);

} // namespace coppice
