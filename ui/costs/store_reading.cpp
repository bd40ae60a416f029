#include "ui/costs/store_reading.h"

#include "base/futures.h"
#include "engine/engine_thread.h"

#include <QDateTime>

namespace coppice {

StoreReading::StoreReading(QObject *parent) : QObject(parent) {
    m_clock.setSingleShot(true);
    connect(&m_clock, &QTimer::timeout, this, &StoreReading::lookAtClock);
}

void StoreReading::setActive(bool active) {
    if (std::exchange(m_active, active) == active)
        return;
    emit activeChanged();
    if (m_outdated)
        reload();
}

void StoreReading::reload() {
    m_outdated = true;
    if (!m_active || m_busy || !engine())
        return;
    m_busy = true;
    // Queued, so that QML has set every property by then.
    QMetaObject::invokeMethod(this, &StoreReading::start, Qt::QueuedConnection);
}

void StoreReading::reloadAt(qint64 time) {
    m_dueAt = time;
    m_clock.stop();
    if (time > 0)
        lookAtClock();
}

// A timer stands still while the computer sleeps, so one long wait could end hours late.
void StoreReading::lookAtClock() {
    constexpr qint64 longestWait = 3000;
    if (const qint64 left = m_dueAt - QDateTime::currentMSecsSinceEpoch(); left > 0)
        m_clock.start(std::chrono::milliseconds(std::min(left, longestWait)));
    else
        reload();
}

void StoreReading::start() {
    m_busy = m_active && engine();
    if (!m_busy)
        return;
    m_outdated = false;
    // Going through the engine also waits for what it is writing.
    whenReady(
        engine()->call([](Engine &running) { return running.settings(); }), this, [this](const Settings &settings) {
            if (engine())
                whenReady(
                    engine()->read([work = job(), settings](const Store &store) { return work(store, settings); }),
                    this, [this](const Result<Show> &result) { finish(result); });
        });
}

void StoreReading::finish(const Result<Show> &result) {
    m_busy = false;
    m_loaded = true;
    m_error = result ? QString() : result.error().message;
    if (result)
        (*result)();
    emit changed();
    if (m_outdated)
        reload();
}

void SessionReading::setSession(SessionViewModel *session) {
    if (m_session == session)
        return;
    if (m_session)
        m_session->disconnect(this);
    m_session = session;
    if (session) {
        connect(session, &SessionViewModel::happened, this, [this](const event::Event &event) {
            if (std::holds_alternative<event::Used>(event) || std::holds_alternative<event::Settled>(event) ||
                std::holds_alternative<RewriteStatus>(event))
                emit requestEnded();
            else if (std::holds_alternative<event::ToolsChanged>(event))
                emit pathChanged();
        });
        for (const auto signal :
             {&SessionViewModel::viewedChanged, &SessionViewModel::setupChanged, &SessionViewModel::treeReset})
            connect(session, signal, this, &SessionReading::pathChanged);
    }
    emit sessionChanged();
    reload();
}

} // namespace coppice
