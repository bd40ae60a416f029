#pragma once

#include "interchange/log_search.h"

#include <functional>

namespace coppice {

// Calls `work` with the place of each log in `logs`, on up to so many threads, and returns when all are done.
void forEachInParallel(const QList<FoundLog> &logs, int threads, const std::function<void(qsizetype)> &work);

} // namespace coppice
