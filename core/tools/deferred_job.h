#pragma once

#include "tools/tool.h"

#include <stop_token>

namespace coppice {

// Stands in for a job that cannot begin yet.
class DeferredJob : public ToolJob {
public:
    DeferredJob() = default;
    ~DeferredJob() override { m_stop.request_stop(); }
    Q_DISABLE_COPY_MOVE(DeferredJob)

    // For the work that the job waits for.
    std::stop_token stopToken() const { return m_stop.get_token(); }
    // Does nothing after a stop.
    void begin(const std::function<std::unique_ptr<ToolJob>()> &start);
    void stop() override;

protected:
    virtual void conclude(const ToolOutput &output) { emit finished(output); }
    void abandon() { m_job.reset(); }

private:
    std::stop_source m_stop;
    std::unique_ptr<ToolJob> m_job;
};

} // namespace coppice
