#pragma once

#include "providers/exchange.h"

#include <QTimer>

#include <functional>

namespace coppice {

// How a request shares its server.
struct Manners {
    bool background = false;
    bool parallel = true; // may run beside others of its rank
    bool mixes = true;    // may run beside those of the other rank
    // For a live request beside background work: when its first token is overdue. Zero for never.
    std::chrono::milliseconds patience{};
};

// One request, from joining a ServerQueue to its last attempt. It reports `finished` exactly once.
class Call : public QObject {
    Q_OBJECT

public:
    // Starts an attempt, or says why none may be made. It may lower the request's output limit.
    using Launch = std::function<Result<Exchange *>(Request &request, QObject *parent)>;

    Call(Request request, const Manners &manners, Launch launch, QObject *parent);

    const Request &request() const { return m_request; }
    const Manners &manners() const { return m_manners; }
    bool isWaiting() const { return m_state == State::Waiting; }
    bool isRunning() const { return m_state == State::Running; }
    bool isStreaming() const { return isRunning() && m_streaming; }

    // Reports ErrorCode::Cancelled before it returns.
    void cancel() { interrupt(ErrorCode::Cancelled); }
    // Makes background work live, since a turn now waits for it.
    void hurry();

    // For the queue.
    void start();
    void yield() { interrupt(ErrorCode::Yielded); }
    void stopMixing() { m_manners.mixes = false; }

signals:
    void started();
    void prefilling(const coppice::PrefillProgress &progress);
    void streamed(const coppice::Delta &delta);
    void warned(const QString &message);
    // An attempt failed, and another follows.
    void retrying(const coppice::Reply &failed, std::chrono::milliseconds delay);
    // This live request met background work, and was served beside it or was not.
    void overlapped(bool well);
    // If the last attempt never began, the reply has no start time.
    void finished(const coppice::Reply &reply);

    // For the queue.
    void stateChanged();
    void firstToken();
    void overdue();

private:
    enum class State : quint8 { Waiting, Running, Resting, Finished };

    void interrupt(ErrorCode why);
    void attemptEnded(Reply reply);
    void finish(const Reply &reply);
    void enter(State state);

    Request m_request;
    Manners m_manners;
    Launch m_launch;
    State m_state = State::Waiting;
    Exchange *m_exchange = nullptr;
    QTimer m_rest{this};
    QTimer m_patience{this};
    int m_attempts = 0;
    bool m_streaming = false;
    std::optional<ErrorCode> m_interruption;
};

} // namespace coppice
