#pragma once

#include "providers/http/endpoint.h"
#include "providers/local/engine_status.h"
#include "settings/settings.h"

#include <QFuture>
#include <QPromise>

namespace coppice {

class EngineProcess;
class ModelDownload;

// The built-in engine: a model that is downloaded once, and the llama-server that runs it.
class LocalEngine : public QObject {
    Q_OBJECT

public:
    // All three must outlive the engine.
    LocalEngine(const Home &home, const Settings &settings, QNetworkAccessManager &network, QObject *parent);

    const EngineStatus &status() const { return m_status; }
    QString modelId() const;
    bool hasModel() const;

    // Fetches the model unless it is there.
    QFuture<Result<void>> download();
    // Calls `use` once the server has loaded its model, or failed to.
    void reach(QObject *context, const EndpointHandler &use);
    // Pauses the download and ends the server.
    void stop();

signals:
    void changed(const coppice::EngineStatus &status);

private:
    void setStatus(const EngineStatus &status);
    void endDownload(const std::optional<Error> &error);

    const Home &m_home;
    const Settings &m_settings;
    QNetworkAccessManager &m_network;
    EngineProcess *m_process;
    ModelDownload *m_download = nullptr;
    QPromise<Result<void>> m_downloaded;
    EngineStatus m_status;
};

} // namespace coppice
