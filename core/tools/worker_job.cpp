#include "tools/worker_job.h"

#include "base/futures.h"

#include <QThreadPool>
#include <QTimer>
#include <QtConcurrentRun>

namespace coppice {
namespace {

class WorkerJob : public ToolJob {
public:
    WorkerJob(std::function<Result<ToolOutput>()> work, bool stoppable) : m_stoppable(stoppable) {
        whenReady(QtConcurrent::run(toolWorkers(), std::move(work)), this, [this](const Result<ToolOutput> &output) {
            end(output ? *output : ToolOutput::failed(output.error()));
        });
    }

    void stop() override {
        if (m_stoppable)
            QTimer::singleShot(0, this, [this] { end(ToolOutput::stopped()); });
    }

private:
    void end(const ToolOutput &output) {
        if (!std::exchange(m_ended, true))
            emit finished(output);
    }

    bool m_stoppable;
    bool m_ended = false;
};

} // namespace

QThreadPool *toolWorkers() {
    // Never destroyed: a read that hangs on a dead network drive must not hang the program's exit.
    static QThreadPool *const pool = [] {
        auto *workers = new QThreadPool;
        workers->setMaxThreadCount(16);
        return workers;
    }();
    return pool;
}

std::unique_ptr<ToolJob> startReading(std::function<Result<ToolOutput>()> work) {
    return std::make_unique<WorkerJob>(std::move(work), true);
}

std::unique_ptr<ToolJob> startWriting(std::function<Result<ToolOutput>()> work) {
    return std::make_unique<WorkerJob>(std::move(work), false);
}

std::unique_ptr<ToolJob> startReporting(const ToolOutput &output) {
    auto job = std::make_unique<ToolJob>();
    QTimer::singleShot(0, job.get(), [job = job.get(), output] { emit job->finished(output); });
    return job;
}

} // namespace coppice
