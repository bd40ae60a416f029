#pragma once

#include <QPromise>

#include <memory>

namespace coppice {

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
