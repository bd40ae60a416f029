#pragma once

#include "tools/shell/command_job.h"

namespace coppice {

// Runs `launch` in the sandbox of `bubblewrap`, and leaves nothing for git to run outside it.
std::unique_ptr<ToolJob> startConfined(const Launch &launch, const QString &bubblewrap, const ToolInput &input);

} // namespace coppice
