#include "tools/mcp/transport/transport.h"
#include "tools/shell/environment.h"
#include "tools/shell/process_group.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QThreadPool>

#include <csignal>

namespace coppice::mcp {
namespace {

// Ends the server's input, then asks it to end, then ends it. A worker does the waiting.
void dismiss(std::unique_ptr<ProcessGroup> process) {
    if (process->state() == QProcess::NotRunning)
        return;
    process->closeWriteChannel();
    process->moveToThread(nullptr);
    QThreadPool::globalInstance()->start([leaving = process.release()] {
        constexpr int graceMs = 500;
        leaving->moveToThread(QThread::currentThread());
        const std::unique_ptr<ProcessGroup> owned(leaving);
        if (owned->waitForFinished(graceMs))
            return;
        owned->signalAll(SIGTERM);
        owned->waitForFinished(graceMs);
    });
}

class ProcessTransport : public Transport {
public:
    ProcessTransport(const McpServerSettings &server, const QStringList &hiddenVariables) {
        QProcessEnvironment environment = commandEnvironment(hiddenVariables);
        for (const auto &[name, value] : server.environment.asKeyValueRange())
            environment.insert(name, value);

        // QProcess would search this program's PATH, and not the one that the entry sets.
        const QString program =
            server.command.contains(u'/')
                ? QDir(server.workingFolder).absoluteFilePath(server.command)
                : QStandardPaths::findExecutable(server.command, environment.value(u"PATH"_s).split(u':'));
        if (program.isEmpty()) {
            const QString hint = server.command.contains(u' ') ? u" (arguments belong in \"args\")"_s : QString();
            closeSoon(u"there is no program \"%1\" on the PATH%2"_s.arg(server.command, hint));
            return;
        }

        ProcessGroup *process = m_process.get();
        connect(process, &QProcess::readyReadStandardOutput, this, &ProcessTransport::read);
        connect(process, &QProcess::readyReadStandardError, this, [this] { log(m_process->readAllStandardError()); });
        connect(process, &QProcess::finished, this, &ProcessTransport::reportEnd);
        connect(process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                closeSoon(u"%1 could not be started (%2)"_s.arg(m_process->program(), m_process->errorString()));
        });
        process->setProcessEnvironment(environment);
        process->setWorkingDirectory(server.workingFolder);
        process->start(program, server.arguments);
    }

    ~ProcessTransport() override {
        m_process->disconnect(this);
        dismiss(std::move(m_process));
    }

    void send(const QJsonObject &message, const HttpHeaders &) override {
        if (m_process->state() != QProcess::NotRunning)
            m_process->write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n');
    }

private:
    void read() {
        // Many servers print a greeting where only messages belong.
        for (const EventSplitter::Event &line : m_lines.feed(m_process->readAllStandardOutput()))
            if (!deliver(line.data))
                log(line.data + '\n');
        refuseIfEndless(m_lines.heldBytes());
    }

    void log(const QByteArray &bytes) { m_lastWords = (m_lastWords + bytes).right(8000); }

    void reportEnd(int status, QProcess::ExitStatus how) {
        const QString end = how == QProcess::CrashExit ? u"it was killed"_s : u"it ended with status %1"_s.arg(status);
        static const QRegularExpression stackFrame(uR"(\n\s+at .*)"_s);
        const QString words = QString::fromUtf8(m_lastWords).remove(stackFrame).simplified().right(600);
        closeSoon(words.isEmpty() ? end : u"%1, saying \"%2\""_s.arg(end, words));
    }

    void closeSoon(const QString &cause) {
        QTimer::singleShot(0, this, [this, cause] { emit closed({Fault::Kind::Broken, cause}); });
    }

    std::unique_ptr<ProcessGroup> m_process = std::make_unique<ProcessGroup>();
    EventSplitter m_lines{true};
    QByteArray m_lastWords;
};

} // namespace

std::unique_ptr<Transport> startProcess(const McpServerSettings &server, const QStringList &hiddenVariables) {
    return std::make_unique<ProcessTransport>(server, hiddenVariables);
}

} // namespace coppice::mcp
