#include "providers/local/engine_process.h"

#include "base/system.h"
#include "providers/local/engine_files.h"

#include <QRegularExpression>
#include <QTcpServer>
#include <QUuid>

#include <unistd.h>

namespace coppice {
namespace {

// One slot, whose idle prefixes wait in memory: so the live prompt and a warmed one both survive.
QStringList engineArguments(const Home &home, const EngineSettings &engine) {
    const qint64 memoryMiB = physicalMemoryBytes() >> 20;
    return QStringList{"--model", engineModelFile(home, engine), "--alias", engineModelId(home, engine)}
           << "-c" << QString::number(engine.contextWindow) << "--cache-ram" << QString::number(memoryMiB * 2 / 5)
           << u"-np 1 -sps 0 -b 512 --jinja --offline --no-ui"_s.split(u' ') << engine.arguments;
}

quint16 freeLoopbackPort() {
    QTcpServer probe;
    return probe.listen(QHostAddress::LocalHost) ? probe.serverPort() : 0;
}

QString lastComplaintIn(const QByteArray &log) {
    const QStringList lines = QString::fromUtf8(log).split(u'\n', Qt::SkipEmptyParts);
    const QStringList errors = lines.filter(QRegularExpression(u"error|failed|invalid"_s));
    return excerptOf((errors.isEmpty() ? lines.value(lines.size() - 1) : errors.first()).toUtf8(), 300);
}

} // namespace

EngineProcess::EngineProcess(QNetworkAccessManager &network, QObject *parent) : QObject(parent), m_network(network) {}

EngineProcess::~EngineProcess() {
    kill();
}

void EngineProcess::reach(const Home &home, const EngineSettings &engine, QObject *context,
                          const EndpointHandler &use) {
    const Result<QString> program =
        checkModelFile(engineModelFile(home, engine)).and_then([&] { return engineProgram(engine); });
    if (!program) {
        use(failure(program.error()));
        return;
    }
    const QStringList command = QStringList{*program} + engineArguments(home, engine);
    if (m_ready && command == m_command) {
        use(m_endpoint);
        return;
    }
    m_waiters += Waiter{context, use};
    if (!m_process || command != m_command) {
        m_command = command;
        m_quickCrashes = 0;
        launch();
    }
}

void EngineProcess::stop() {
    kill();
    settle(failure(ErrorCode::Cancelled, u"The built-in engine was stopped."_s));
}

void EngineProcess::launch() {
    kill();
    const QString port = QString::number(freeLoopbackPort());
    // It answers any web page that asks, so it gets a key.
    m_endpoint = {u"http://127.0.0.1:%1/v1"_s.arg(port), QUuid::createUuid().toByteArray(QUuid::Id128)};
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"LLAMA_API_KEY"_s, QString::fromLatin1(m_endpoint.key));

    m_logTail.clear();
    m_process = new QProcess(this);
    m_process->setProcessEnvironment(environment);
    m_process->setProcessChannelMode(QProcess::MergedChannels);
    m_process->setChildProcessModifier([parent = getpid()] {
        setpgid(0, 0); // Ctrl+C in the terminal is meant for the turn.
        endWithParent(parent);
    });
    connect(m_process, &QProcess::readyRead, this,
            [this] { m_logTail = (m_logTail + m_process->readAll()).right(4096); });
    connect(m_process, &QProcess::finished, this, &EngineProcess::ended);
    connect(m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart)
            return;
        m_logTail = m_process->errorString().toUtf8();
        ended();
    });
    connect(m_process, &QProcess::started, this, [this] { checkHealth(m_process); });
    emit changed({.stage = EngineStatus::Stage::Loading});
    m_process->start(m_command.first(), m_command.mid(1) << "--host" << "127.0.0.1" << "--port" << port);
}

void EngineProcess::checkHealth(QProcess *process) {
    fetch(m_network, m_endpoint.request({}, u"../health"_s), process, [this, process](const HttpResponse &response) {
        if (process != m_process)
            return;
        if (!response.succeeded()) {
            QTimer::singleShot(std::chrono::milliseconds(50), process, [this, process] { checkHealth(process); });
            return;
        }
        m_ready = true;
        m_upTime.start();
        settle(m_endpoint);
    });
}

void EngineProcess::ended() {
    const bool hadLoaded = m_ready;
    m_quickCrashes = hadLoaded && m_upTime.hasExpired(60'000) ? 0 : m_quickCrashes + 1;
    if (hadLoaded && m_quickCrashes < 3) {
        launch();
        return;
    }
    kill();
    const QString cause = hadLoaded ? u"keeps crashing"_s : u"could not load the model"_s;
    settle(failure(ErrorCode::ServerFault,
                   u"The built-in engine %1: %2. If memory is short, lower engine.contextWindow or choose a smaller "
                   u"model."_s.arg(cause, lastComplaintIn(m_logTail))));
}

void EngineProcess::settle(const Result<Endpoint> &outcome) {
    using Stage = EngineStatus::Stage;
    if (outcome)
        emit changed({.stage = Stage::Ready});
    else if (outcome.error().code == ErrorCode::Cancelled)
        emit changed({.stage = Stage::Stopped});
    else
        emit changed({.stage = Stage::Failed, .failure = outcome.error().message});
    for (const Waiter &waiter : std::exchange(m_waiters, {}))
        if (waiter.context)
            waiter.use(outcome);
}

// It holds nothing that must be saved.
void EngineProcess::kill() {
    m_ready = false;
    if (QProcess *process = std::exchange(m_process, nullptr)) {
        process->disconnect(this);
        process->kill();
        process->waitForFinished();
        process->deleteLater();
    }
}

} // namespace coppice
