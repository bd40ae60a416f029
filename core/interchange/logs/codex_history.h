#pragma once

#include "interchange/logs/json.h"

namespace coppice::logs {

// Since version 0.146 a fork, or a thread that was taken back, need not copy its history. Its header then names the
// rollout that holds it, and where to stop reading that.
struct HistoryBase {
    QString rollout;
    qint64 endOrdinal = 0; // of the first line that is not inherited
};

std::optional<HistoryBase> historyBaseOf(Json header);

// The path of a rollout among the logs that `neighbour` is one of. Empty if it is not there.
QString findRollout(const QString &rollout, const QString &neighbour);

} // namespace coppice::logs
