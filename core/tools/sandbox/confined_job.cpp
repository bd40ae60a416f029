#include "tools/sandbox/confined_job.h"

#include "base/futures.h"
#include "tools/deferred_job.h"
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

class ConfinedJob : public DeferredJob {
public:
    explicit ConfinedJob(const QFuture<Confinement> &confining) {
        whenReady(confining, this, [this](const Confinement &confinement) {
            begin([&] {
                m_guard = confinement.guard;
                return startCommand(confinement.launch);
            });
        });
    }
    Q_DISABLE_COPY_MOVE(ConfinedJob)

    ~ConfinedJob() override {
        abandon();
        m_disarming.waitForFinished();
        if (m_guard)
            m_guard->disarmOthers();
    }

protected:
    void conclude(const ToolOutput &output) override {
        m_disarming = QtConcurrent::run(toolWorkers(), [guard = std::exchange(m_guard, {})]() mutable {
            return guard ? guard->disarmOthers() : QStringList();
        });
        whenReady(m_disarming, this, [this, output](const QStringList &report) {
            const Utf8 remark = '\n' + promptText(u"git-triggers.md"_s) + '\n' + report.join(u'\n').toUtf8();
            emit finished(report.isEmpty() ? output
                                           : ToolOutput::saying(textOf(output.blocks) + remark, output.outcome));
        });
    }

private:
    std::optional<GitGuard> m_guard; // while the command runs
    QFuture<QStringList> m_disarming;
};

} // namespace

std::unique_ptr<ToolJob> startConfined(const Launch &launch, const QString &bubblewrap, const ToolInput &input) {
    return std::make_unique<ConfinedJob>(QtConcurrent::run(toolWorkers(), confine, launch, bubblewrap, input));
}

} // namespace coppice
