#include "compaction/keep_alive.h"

#include <QDateTime>

namespace coppice {

bool keepAliveWillPay(const Rates &rates, qint64 tokens, int rounds, bool midTurn) {
    constexpr double leastSaving = 0.01; // dollars
    // The longer someone has been away, the less likely they are to be back within one more lifetime.
    const double chance = (midTurn ? 2.0 : 1.0) / (rounds + 3);
    const double missRate = std::max(rates.input, rates.cacheWrite) - rates.cacheRead;
    // All refreshes together must also stay cheaper than the one miss that they prevent.
    return (rounds + 1) * rates.cacheRead < missRate &&
           (chance * missRate - rates.cacheRead) * static_cast<double>(tokens) / 1e6 >= leastSaving;
}

KeepAlive::KeepAlive(const Journal &journal, Sender &sender) : m_journal(journal), m_sender(sender) {
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &KeepAlive::refresh);
}

void KeepAlive::start(const Request &sent, qint64 startedAt, bool midTurn) {
    stop();
    if (!m_sender.settings().keepAlive || m_sender.traits().lifetime.count() == 0)
        return;
    m_request = sent;
    m_request.purpose = Purpose::KeepAlive;
    m_request.maxOutput = 1;
    m_rounds = 0;
    m_midTurn = midTurn;
    arm(startedAt);
}

void KeepAlive::stop() {
    m_timer.stop();
    if (m_call)
        m_call->cancel();
    m_request = {};
}

void KeepAlive::arm(qint64 startedAt) {
    const qint64 lifetime = std::chrono::milliseconds(m_sender.traits().lifetime).count();
    m_expiresAt = startedAt + lifetime;
    const qint64 wait = m_expiresAt - lifetime / 10 - QDateTime::currentMSecsSinceEpoch();
    m_timer.start(std::chrono::milliseconds(std::max<qint64>(wait, 0)));
}

void KeepAlive::refresh() {
    // Timers stand still while the computer sleeps, and the clock does not. A late refresh buys a whole write.
    const qint64 margin = std::chrono::milliseconds(m_sender.traits().lifetime).count() / 50;
    const bool late = QDateTime::currentMSecsSinceEpoch() > m_expiresAt - margin;
    const auto prices = m_sender.prices();
    if (late || !prices || !m_sender.traits().reusesPrefixes ||
        !keepAliveWillPay(prices->rates, m_request.estimatedTokens, m_rounds, m_midTurn))
        return;
    m_call = m_sender.sendAside(m_request, m_journal.leaf(), this);
    connect(m_call, &Call::finished, this, [this](const Reply &reply) {
        ++m_rounds;
        const bool hit = !reply.error && reply.usage && reply.usage->cacheRead * 2 > reply.usage->prompt();
        if (hit)
            arm(reply.timings.startedAt);
    });
}

} // namespace coppice
