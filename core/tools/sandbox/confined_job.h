#pragma once

#include "tools/shell/command_job.h"

namespace coppice {

// Runs a `launch` that is sandboxed, and then disarms whatever it has left for git to run outside the sandbox.
std::unique_ptr<ToolJob> startConfined(const Launch &launch, const WorkFolder &folder, const ToolSettings &settings);

} // namespace coppice
