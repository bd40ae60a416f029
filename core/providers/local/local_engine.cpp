#include "providers/local/local_engine.h"

#include "providers/local/engine_files.h"
#include "providers/local/engine_process.h"
#include "providers/local/model_download.h"

namespace coppice {

LocalEngine::LocalEngine(const Home &home, const Settings &settings, QNetworkAccessManager &network, QObject *parent)
    : QObject(parent),
      m_home(home),
      m_settings(settings),
      m_network(network),
      m_process(new EngineProcess(network, this)) {
    connect(m_process, &EngineProcess::changed, this, &LocalEngine::setStatus);
}

QString LocalEngine::modelId() const {
    return engineModelId(m_home, m_settings.engine);
}

bool LocalEngine::hasModel() const {
    return QFile::exists(engineModelFile(m_home, m_settings.engine));
}

QFuture<Result<void>> LocalEngine::download() {
    if (m_download)
        return m_downloaded.future();
    const EngineSettings &engine = m_settings.engine;
    const QString file = engineModelFile(m_home, engine);
    // Nobody should wait for gigabytes to learn that nothing can run them.
    if (const Result<QString> program = engineProgram(engine); !program)
        return QtFuture::makeReadyFuture(Result<void>(failure(program.error())));
    if (hasModel() || !engine.modelFile.isEmpty())
        return QtFuture::makeReadyFuture(checkModelFile(file));

    m_downloaded = QPromise<Result<void>>();
    m_downloaded.start();
    m_download = new ModelDownload(m_network, engine.downloadUrl, file, this);
    connect(m_download, &ModelDownload::progressed, this, &LocalEngine::setStatus);
    connect(m_download, &ModelDownload::finished, this, &LocalEngine::endDownload, Qt::QueuedConnection);
    setStatus({.stage = EngineStatus::Stage::Downloading});
    return m_downloaded.future();
}

void LocalEngine::reach(QObject *context, const EndpointHandler &use) {
    m_process->reach(m_home, m_settings.engine, context, use);
}

void LocalEngine::stop() {
    endDownload(Error{ErrorCode::Cancelled, u"The download is paused."_s});
    m_process->stop();
}

void LocalEngine::setStatus(const EngineStatus &status) {
    m_status = status;
    emit changed(status);
}

void LocalEngine::endDownload(const std::optional<Error> &error) {
    if (!m_download)
        return;
    delete std::exchange(m_download, nullptr);
    const bool failed = error && error->code != ErrorCode::Cancelled;
    setStatus(failed ? EngineStatus{.stage = EngineStatus::Stage::Failed, .failure = error->message} : EngineStatus());
    m_downloaded.addResult(error ? failure(*error) : Result<void>());
    m_downloaded.finish();
}

} // namespace coppice
