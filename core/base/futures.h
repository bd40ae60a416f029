#pragma once

#include <QFutureWatcher>
#include <QPromise>

#include <memory>

namespace coppice {

// Hands the result to `use` in the thread of `context`, unless the future is cancelled or `context` dies first.
// QFuture::then(context, ...) does not survive the death of its context before Qt 6.6.
template <typename T, typename Use>
void whenReady(const QFuture<T> &future, QObject *context, Use use) {
    auto *watcher = new QFutureWatcher<T>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, use = std::move(use)]() mutable {
        watcher->deleteLater();
        if (watcher->isCanceled())
            return;
        if constexpr (std::is_void_v<T>)
            use();
        else
            use(watcher->result());
    });
    watcher->setFuture(future);
}

// A promise that callbacks can copy. If the last copy dies unfulfilled, the future is cancelled.
template <typename T>
class Pending {
public:
    Pending() { m_promise->start(); }

    QFuture<T> future() const { return m_promise->future(); }
    void fulfil(const T &value) const {
        m_promise->addResult(value);
        m_promise->finish();
    }

private:
    std::shared_ptr<QPromise<T>> m_promise = std::make_shared<QPromise<T>>();
};

} // namespace coppice
