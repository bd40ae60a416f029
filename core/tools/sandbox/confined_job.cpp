#include "tools/sandbox/confined_job.h"

#include "base/futures.h"
#include "tools/sandbox/git_guard.h"
#include "tools/sandbox/sandbox.h"
#include "tools/worker_job.h"

#include <QtConcurrentRun>

namespace coppice {
namespace {

struct Confinement {
    GitGuard guard;
    Launch launch;
};

Confinement confine(const Launch &launch, const QString &bubblewrap, const ToolInput &input) {
    ToolSettings settings = input.settings.tools;
    GitGuard guard(input.folder, settings);
    settings.readable += guard.readOnly();
    return {std::move(guard), sandboxed(launch, bubblewrap, input.folder, settings, input.scratch)};
}

class ConfinedJob : public ToolJob {
public:
    explicit ConfinedJob(const QFuture<Confinement> &confining) {
        whenReady(confining, this, [this](const Confinement &confinement) {
            if (m_command)
                return;
            m_guard = confinement.guard;
            follow(startCommand(confinement.launch));
        });
    }
    Q_DISABLE_COPY_MOVE(ConfinedJob)

    ~ConfinedJob() override {
        m_command.reset();
        m_disarming.waitForFinished();
        if (m_guard)
            m_guard->disarmOthers();
    }

    void stop() override { m_command ? m_command->stop() : follow(startReporting(ToolOutput::stopped())); }

private:
    void follow(std::unique_ptr<ToolJob> command) {
        m_command = std::move(command);
        connect(m_command.get(), &ToolJob::printed, this, &ToolJob::printed);
        connect(m_command.get(), &ToolJob::finished, this, &ConfinedJob::conclude);
    }

    void conclude(const ToolOutput &output) {
        m_disarming = QtConcurrent::run(toolWorkers(), [guard = std::exchange(m_guard, {})] {
            return guard ? guard->disarmOthers() : QStringList();
        });
        whenReady(m_disarming, this, [this, output](const QStringList &report) {
            const Utf8 remark = '\n' + promptText(u"git-triggers.md"_s) + '\n' + report.join(u'\n').toUtf8();
            emit finished(report.isEmpty() ? output
                                           : ToolOutput::saying(textOf(output.blocks) + remark, output.outcome));
        });
    }

    std::optional<GitGuard> m_guard; // while the command runs
    std::unique_ptr<ToolJob> m_command;
    QFuture<QStringList> m_disarming;
};

} // namespace

std::unique_ptr<ToolJob> startConfined(const Launch &launch, const QString &bubblewrap, const ToolInput &input) {
    return std::make_unique<ConfinedJob>(QtConcurrent::run(toolWorkers(), confine, launch, bubblewrap, input));
}

} // namespace coppice
