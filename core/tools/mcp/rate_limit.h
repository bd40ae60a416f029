#pragma once

#include <QDeadlineTimer>

#include <chrono>

namespace coppice::mcp {

class RateLimit {
public:
    static constexpr int mostASecond = 100;

    // Counts one more.
    bool allows() {
        if (m_second.hasExpired()) {
            m_second.setRemainingTime(std::chrono::seconds(1));
            m_count = 0;
        }
        return ++m_count <= mostASecond;
    }

private:
    QDeadlineTimer m_second;
    int m_count = 0;
};

} // namespace coppice::mcp
