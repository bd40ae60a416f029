#pragma once

#include "base/futures.h"

#include <QEventLoop>

namespace coppice::cli {

// Runs the event loop until the future has its result.
template <typename T>
T valueOf(const QFuture<T> &future) {
    QEventLoop loop;
    whenReady(future, &loop, [&](const T &) { loop.quit(); });
    loop.exec();
    return future.result();
}

} // namespace coppice::cli
