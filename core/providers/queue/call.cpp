#include "providers/queue/call.h"

#include "providers/wire/server_errors.h"

namespace coppice {

Call::Call(Request request, const Manners &manners, Launch launch, QObject *parent)
    : QObject(parent), m_request(std::move(request)), m_manners(manners), m_launch(std::move(launch)) {
    m_rest.setSingleShot(true);
    m_patience.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, [this] { enter(State::Waiting); });
    connect(&m_patience, &QTimer::timeout, this, &Call::overdue);
}

void Call::hurry() {
    if (std::exchange(m_manners.background, false))
        emit stateChanged();
}

void Call::start() {
    const auto exchange = m_launch(m_request, this);
    if (!exchange) {
        finish({.error = exchange.error()});
        return;
    }
    m_exchange = *exchange;
    m_streaming = false;
    ++m_attempts;
    connect(m_exchange, &Exchange::prefilling, this, &Call::prefilling);
    connect(m_exchange, &Exchange::warned, this, &Call::warned);
    connect(m_exchange, &Exchange::finished, this, &Call::attemptEnded);
    connect(m_exchange, &Exchange::streamed, this, [this](const Delta &delta) {
        if (!std::exchange(m_streaming, true)) {
            m_patience.stop();
            emit firstToken();
        }
        emit streamed(delta);
    });
    if (m_manners.patience.count() > 0)
        m_patience.start(m_manners.patience);
    enter(State::Running);
    emit started();
}

void Call::interrupt(ErrorCode why) {
    m_interruption = why;
    if (m_state == State::Running)
        m_exchange->cancel();
    else if (m_state != State::Finished)
        finish({.error = Error{why, u"Stopped."_s}});
}

void Call::attemptEnded(Reply reply) {
    std::exchange(m_exchange, nullptr)->deleteLater();
    m_patience.stop();
    if (reply.error && reply.error->code == ErrorCode::Crowded) {
        stopMixing();
        emit overlapped(false);
    }
    if (reply.error && m_interruption)
        reply.error->code = *m_interruption;

    // A warm-up that comes late is worth nothing, and may pay for a whole write.
    const bool worthRetrying = m_request.purpose == Purpose::Turn || m_request.purpose == Purpose::Summary;
    const auto delay = reply.error && worthRetrying && !m_interruption ? retryDelay(reply, m_attempts) : std::nullopt;
    if (!delay) {
        finish(reply);
        return;
    }
    m_rest.start(*delay);
    enter(State::Resting);
    emit retrying(reply, *delay);
}

void Call::finish(const Reply &reply) {
    m_rest.stop();
    enter(State::Finished);
    emit finished(reply);
    deleteLater();
}

void Call::enter(State state) {
    m_state = state;
    emit stateChanged();
}

} // namespace coppice
