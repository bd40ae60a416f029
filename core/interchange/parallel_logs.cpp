#include "interchange/parallel_logs.h"

#include "base/system.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <thread>
#include <vector>

namespace coppice {

void forEachInParallel(const QList<FoundLog> &logs, int threads, const std::function<void(qsizetype)> &work) {
    // The largest go first, so that no thread is left alone with one at the end.
    QList<qsizetype> order(logs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](qsizetype index) { return logs.at(index).size; });

    std::atomic<qsizetype> next = 0;
    const auto takeTurns = [&] {
        yieldToOtherThreads(); // above all to the one that writes, for which all the others wait
        for (qsizetype turn = next++; turn < order.size(); turn = next++)
            work(order.at(turn));
    };
    std::vector<std::jthread> readers(std::min<qsizetype>(logs.size(), threads));
    for (std::jthread &reader : readers)
        reader = std::jthread(takeTurns);
}

} // namespace coppice
