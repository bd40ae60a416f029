#pragma once

#include "settings/settings.h"
#include "ui/session/session_view_model.h"

#include <QPointer>
#include <QTimer>

namespace coppice {

// A view-model that is read from the store on a worker. Reloads that are asked for meanwhile become one more.
// Subclasses name their base with its namespace, or Qt 6.4 hides its members from qmllint.
class StoreReading : public QObject {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(bool loaded READ isLoaded NOTIFY changed)
    Q_PROPERTY(QString error READ error NOTIFY changed)
    // While it is not active, it only notes that it is out of date.
    Q_PROPERTY(bool active READ isActive WRITE setActive NOTIFY activeChanged)

public:
    explicit StoreReading(QObject *parent = nullptr);

    bool isLoaded() const { return m_loaded; }
    QString error() const { return m_error; }
    bool isActive() const { return m_active; }
    void setActive(bool active);

    Q_INVOKABLE void reload();

signals:
    void changed();
    void activeChanged();

protected:
    // A job runs on a worker, and may touch the view-model only in the function that it returns.
    using Show = std::function<void()>;
    using Job = std::function<Result<Show>(const Store &, const Settings &)>;

    // Null until the view-model has its source.
    virtual EngineThread *engine() const = 0;
    virtual Job job() = 0;

    // In milliseconds since 1970, UTC; 0 for never. It replaces the time that was given before.
    void reloadAt(qint64 time);

private:
    void lookAtClock();
    void start();
    void finish(const Result<Show> &result);

    bool m_active = true;
    bool m_loaded = false;
    bool m_busy = false;
    bool m_outdated = false;
    QString m_error;
    qint64 m_dueAt = 0;
    QTimer m_clock{this};
};

// The same, for one open session.
class SessionReading : public coppice::StoreReading {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(coppice::SessionViewModel *session READ session WRITE setSession NOTIFY sessionChanged REQUIRED)

public:
    using StoreReading::StoreReading;

    SessionViewModel *session() const { return m_session; }
    void setSession(SessionViewModel *session);

signals:
    void sessionChanged();
    // A request may have been booked.
    void requestEnded();
    // The next request would be another one.
    void pathChanged();

protected:
    EngineThread *engine() const override { return m_session ? &m_session->engine() : nullptr; }

private:
    QPointer<SessionViewModel> m_session;
};

} // namespace coppice
