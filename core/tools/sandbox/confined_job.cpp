#include "tools/sandbox/confined_job.h"

#include "base/futures.h"
#include "tools/sandbox/git_triggers.h"
#include "tools/worker_job.h"

#include <QtConcurrentRun>

namespace coppice {
namespace {

class ConfinedJob : public ToolJob {
public:
    ConfinedJob(const Launch &launch, const WorkFolder &folder, const ToolSettings &settings) {
        const auto note = [folder, settings] { return std::make_shared<GitTriggers>(folder, settings); };
        whenReady(QtConcurrent::run(toolWorkers(), note), this,
                  [this, launch](const std::shared_ptr<GitTriggers> &triggers) { run(launch, triggers); });
    }
    Q_DISABLE_COPY_MOVE(ConfinedJob)

    ~ConfinedJob() override {
        m_command.reset();
        m_disarming.waitForFinished();
        if (m_triggers)
            m_triggers->disarmNew();
    }

    void stop() override {
        m_stopped = true;
        if (m_command)
            m_command->stop();
    }

private:
    void run(const Launch &launch, const std::shared_ptr<GitTriggers> &triggers) {
        if (m_stopped) {
            emit finished(ToolOutput::stopped());
            return;
        }
        m_triggers = triggers;
        m_command = startCommand(launch);
        connect(m_command.get(), &ToolJob::printed, this, &ToolJob::printed);
        connect(m_command.get(), &ToolJob::finished, this, &ConfinedJob::conclude);
    }

    void conclude(const ToolOutput &output) {
        m_disarming =
            QtConcurrent::run(toolWorkers(), [triggers = std::move(m_triggers)] { return triggers->disarmNew(); });
        whenReady(m_disarming, this, [this, output](const QStringList &report) {
            emit finished(report.isEmpty()
                              ? output
                              : ToolOutput::saying(textOf(output.blocks) + '\n' + promptText(u"git-triggers.md"_s) +
                                                       '\n' + report.join(u'\n').toUtf8(),
                                                   output.outcome));
        });
    }

    bool m_stopped = false;
    std::shared_ptr<GitTriggers> m_triggers; // while the command runs
    std::unique_ptr<ToolJob> m_command;
    QFuture<QStringList> m_disarming;
};

} // namespace

std::unique_ptr<ToolJob> startConfined(const Launch &launch, const WorkFolder &folder, const ToolSettings &settings) {
    return std::make_unique<ConfinedJob>(launch, folder, settings);
}

} // namespace coppice
