#pragma once

#include "providers/http/endpoint.h"
#include "providers/local/engine_status.h"
#include "settings/settings.h"

#include <QElapsedTimer>
#include <QProcess>

namespace coppice {

// A llama-server that starts when it is needed, comes back after a crash, and dies with this thread.
class EngineProcess : public QObject {
    Q_OBJECT

public:
    EngineProcess(QNetworkAccessManager &network, QObject *parent);
    ~EngineProcess() override;

    // Starts it, or starts it anew if the settings have changed, and calls `use` once it has loaded or failed.
    void reach(const Home &home, const EngineSettings &engine, QObject *context, const EndpointHandler &use);
    void stop();

signals:
    void changed(const coppice::EngineStatus &status);

private:
    struct Waiter {
        QPointer<QObject> context;
        EndpointHandler use;
    };

    void launch();
    void checkHealth(QProcess *process);
    void ended();
    void settle(const Result<Endpoint> &outcome);
    void kill();

    QNetworkAccessManager &m_network;
    QStringList m_command; // the program and its arguments, the address aside
    QProcess *m_process = nullptr;
    QByteArray m_logTail;
    Endpoint m_endpoint;
    bool m_ready = false;
    QElapsedTimer m_upTime;
    int m_quickCrashes = 0;
    QList<Waiter> m_waiters;
};

} // namespace coppice
