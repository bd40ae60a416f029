#pragma once

#include "tools/tool.h"

class QThreadPool;

namespace coppice {

// The tools' own workers, so that a call never queues behind an import or a report.
QThreadPool *toolWorkers();

// For work that changes nothing: Stop leaves it behind.
std::unique_ptr<ToolJob> startReading(std::function<Result<ToolOutput>()> work);
// For a change: Stop waits for it, so that the result tells the truth.
std::unique_ptr<ToolJob> startWriting(std::function<Result<ToolOutput>()> work);
// For an output that is already known.
std::unique_ptr<ToolJob> startReporting(const ToolOutput &output);

} // namespace coppice
