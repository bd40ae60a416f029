#include "tools/shell/command_job.h"

#include "tools/shell/command_output.h"
#include "tools/shell/process_group.h"
#include "tools/worker_job.h"

#include <QTimer>

#include <csignal>

namespace coppice {
namespace {

using namespace std::chrono_literals;

class CommandJob : public ToolJob {
public:
    explicit CommandJob(const Launch &launch) : m_launch(launch) {
        m_showTimer.setSingleShot(true);
        m_showTimer.callOnTimeout(this, &CommandJob::show);
        QTimer::singleShot(launch.timeout, this, [this] {
            breakOff(u"Timed out after %1 s."_s.arg(m_launch.timeout.count()).toUtf8(), Outcome::Failed);
        });
        connect(&m_process, &QProcess::readyRead, this, &CommandJob::collect);
        connect(&m_process, &QProcess::finished, this, &CommandJob::conclude);
        connect(&m_process, &QProcess::errorOccurred, this, &CommandJob::reportFailedStart, Qt::QueuedConnection);

        m_process.setWorkingDirectory(launch.folder);
        m_process.setProcessEnvironment(launch.environment);
        m_process.setProcessChannelMode(QProcess::MergedChannels);
        m_process.setStandardInputFile(QProcess::nullDevice());
        m_process.start(launch.program, launch.arguments);
    }

    void stop() override { breakOff("Stopped by the user.", Outcome::Stopped); }

private:
    void collect() {
        constexpr qsizetype mostUnshown = 16'384; // a view cannot follow more, ten times a second
        const QByteArray bytes = m_process.readAll();
        m_output.append(bytes);
        m_unshown = tailOf(m_unshown + tailOf(bytes, mostUnshown), mostUnshown);
        if (!m_showTimer.isActive())
            m_showTimer.start(100ms);
        if (m_output.totalBytes() > m_launch.mostOutputBytes)
            breakOff("Ended after " + QByteArray::number(m_launch.mostOutputBytes >> 20) + " MB of output.",
                     Outcome::Failed);
    }

    // Only whole lines, since a line may yet be redrawn.
    void show() {
        const qsizetype whole = m_unshown.lastIndexOf('\n') + 1;
        const Utf8 lines = cleanTerminalOutput(QByteArrayView(m_unshown).first(whole));
        m_unshown.remove(0, whole);
        if (!lines.isEmpty())
            emit printed(lines);
    }

    void breakOff(const Utf8 &reason, Outcome outcome) {
        if (!m_ending.isEmpty())
            return;
        m_ending = reason;
        m_outcome = outcome;
        // A moment's grace lets git and the like remove their lock files.
        m_process.signalAll(SIGTERM);
        QTimer::singleShot(2s, this, [this] { m_process.signalAll(SIGKILL); });
    }

    void conclude(int code, QProcess::ExitStatus status) {
        collect();
        m_showTimer.stop();
        if (m_ending.isEmpty() && (code != 0 || status == QProcess::CrashExit)) {
            m_ending =
                (status == QProcess::CrashExit ? "Killed by signal " : "Exit status ") + QByteArray::number(code) + '.';
            m_outcome = Outcome::Failed;
        }
        Utf8 text = m_output.text();
        if (!m_ending.isEmpty())
            text += (text.isEmpty() || text.endsWith('\n') ? "[" : "\n[") + m_ending + ']';
        if (m_outcome == Outcome::Failed && m_launch.explainFailure)
            if (const Utf8 explanation = m_launch.explainFailure(text); !explanation.isEmpty())
                text += '\n' + explanation;
        emit finished(ToolOutput::saying(text.trimmed().isEmpty() ? "[No output.]" : text, m_outcome));
    }

    void reportFailedStart(QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            emit finished(ToolOutput::failed({ErrorCode::BadInput, u"Cannot run the command in %1: %2"_s.arg(
                                                                       m_launch.folder, m_process.errorString())}));
    }

    Launch m_launch;
    CommandOutput m_output;
    QByteArray m_unshown;
    QTimer m_showTimer;
    Utf8 m_ending;
    Outcome m_outcome = Outcome::Done;
    ProcessGroup m_process;
};

} // namespace

std::unique_ptr<ToolJob> startCommand(const Launch &launch) {
    if (const Result<void> prepared = launch.prepare ? launch.prepare() : Result<void>(); !prepared)
        return startReporting(ToolOutput::failed(prepared.error()));
    return std::make_unique<CommandJob>(launch);
}

} // namespace coppice
