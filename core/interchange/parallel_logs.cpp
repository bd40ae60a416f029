#include "interchange/parallel_logs.h"

#include <QThreadPool>

#include <algorithm>
#include <atomic>
#include <numeric>

namespace coppice {

void forEachInParallel(const QList<FoundLog> &logs, int threads, const std::function<void(qsizetype)> &work) {
    // The largest go first, so that no thread is left alone with one at the end.
    QList<qsizetype> order(logs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](qsizetype index) { return logs.at(index).size; });

    std::atomic<qsizetype> next = 0;
    const auto takeTurns = [&] {
        for (qsizetype turn = next++; turn < order.size(); turn = next++)
            work(order.at(turn));
    };
    QThreadPool pool;
    pool.setMaxThreadCount(threads);
    for (qsizetype helpers = std::min<qsizetype>(logs.size(), threads); helpers > 1; --helpers)
        pool.start(takeTurns);
    takeTurns();
    pool.waitForDone();
}

} // namespace coppice
