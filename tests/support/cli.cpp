#include "support/cli.h"

#include "base/result.h"

#include <QEventLoop>
#include <QTest>
#include <QTimer>

namespace coppice::test {
namespace {

bool waitUntil(const std::function<bool()> &done, std::chrono::milliseconds patience) {
    return QTest::qWaitFor(done, static_cast<int>(patience.count()));
}

int exitStatusOf(QProcess &process, std::chrono::seconds patience) {
    process.closeWriteChannel();
    // Polling would pass on only one pipeful of input or output in 10 ms.
    QEventLoop loop;
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    QObject::connect(&process, &QProcess::errorOccurred, &loop, [&] {
        if (process.error() == QProcess::FailedToStart)
            loop.quit();
    });
    QTimer::singleShot(patience, &loop, &QEventLoop::quit);
    if (process.state() != QProcess::NotRunning)
        loop.exec();
    const bool ended = process.state() == QProcess::NotRunning;
    const bool crashed = process.exitStatus() == QProcess::CrashExit || process.error() == QProcess::FailedToStart;
    return ended && !crashed ? process.exitCode() : -1;
}

} // namespace

QProcessEnvironment bareEnvironment() {
    QProcessEnvironment environment;
    for (const char *name :
         {"PATH", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"})
        if (qEnvironmentVariableIsSet(name))
            environment.insert(QString::fromLatin1(name), qEnvironmentVariable(name));
    environment.insert(u"LANG"_s, u"C.UTF-8"_s);
    return environment;
}

Cli::Cli() : m_environment(bareEnvironment()) {
    for (const QString &path : {home(), userHome(), folder()})
        QDir().mkpath(path);
    m_environment.insert(u"TZ"_s, u"UTC"_s);
    m_environment.insert(u"HOME"_s, userHome());
    m_environment.insert(u"COPPICE_HOME"_s, home());
    m_environment.insert(u"COPPICE_LOCAL_SERVERS"_s, {});
}

void Cli::start(QProcess &process, const QStringList &arguments) const {
    process.setProcessEnvironment(m_environment);
    process.setWorkingDirectory(folder());
    process.start(QStringLiteral(COPPICE_BIN_DIR "/coppice-cli"), arguments);
}

Cli::Run Cli::run(const QStringList &arguments, const QByteArray &input) const {
    QProcess process;
    start(process, arguments);
    process.write(input);
    const int status = exitStatusOf(process, std::chrono::minutes(3));
    return {status, process.readAllStandardOutput(), process.readAllStandardError()};
}

CliChat::CliChat(const Cli &cli, const QStringList &arguments) {
    QObject::connect(&m_process, &QProcess::readyReadStandardOutput, [this] {
        while (m_process.canReadLine())
            m_events += QJsonDocument::fromJson(m_process.readLine()).object();
    });
    QObject::connect(&m_process, &QProcess::readyReadStandardError,
                     [this] { m_errors += m_process.readAllStandardError(); });
    cli.start(m_process, QStringList{u"chat"_s, u"--json"_s} + arguments);
}

CliChat::~CliChat() {
    kill();
}

void CliChat::send(const QJsonObject &command) {
    m_process.write(QJsonDocument(command).toJson(QJsonDocument::Compact) + '\n');
}

QJsonObject CliChat::await(const Matcher &matches) {
    QJsonObject found;
    waitUntil(
        [&] {
            while (found.isEmpty() && m_awaited < m_events.size())
                if (const QJsonObject event = m_events.at(m_awaited++); matches(event))
                    found = event;
            return !found.isEmpty() || m_process.state() == QProcess::NotRunning;
        },
        m_patience);
    return found;
}

QJsonObject CliChat::await(const QString &type) {
    return await([&](const QJsonObject &event) { return event[u"type"] == type; });
}

QList<QJsonObject> CliChat::prompt(const QString &text) {
    const qsizetype first = m_awaited = m_events.size();
    send({{u"type"_s, u"prompt"_s}, {u"text"_s, text}});
    return await(u"settled"_s).isEmpty() ? QList<QJsonObject>() : m_events.mid(first, m_awaited - first);
}

QList<QJsonObject> CliChat::events(const QString &type) const {
    QList<QJsonObject> found = m_events;
    found.removeIf([&](const QJsonObject &event) { return !type.isEmpty() && event[u"type"] != type; });
    return found;
}

QString CliChat::session() const {
    return events(u"ready"_s).value(0).value(u"session").toVariant().toString();
}

QByteArray CliChat::transcript() const {
    QByteArray text;
    for (const QJsonObject &event : m_events)
        if (event[u"type"] != u"delta"_s)
            text += QJsonDocument(event).toJson(QJsonDocument::Compact) + '\n';
    return text + m_errors;
}

int CliChat::finish() {
    return exitStatusOf(m_process, m_patience);
}

void CliChat::kill() {
    m_process.kill();
    m_process.waitForFinished();
}

} // namespace coppice::test
