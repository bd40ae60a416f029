#include "tools/deferred_job.h"

#include "tools/worker_job.h"

namespace coppice {

void DeferredJob::begin(const std::function<std::unique_ptr<ToolJob>()> &start) {
    if (m_job)
        return;
    m_job = start();
    connect(m_job.get(), &ToolJob::printed, this, &ToolJob::printed);
    connect(m_job.get(), &ToolJob::finished, this, &DeferredJob::conclude);
}

void DeferredJob::stop() {
    m_stop.request_stop();
    if (m_job)
        m_job->stop();
    else
        begin([] { return startReporting(ToolOutput::stopped()); });
}

} // namespace coppice
