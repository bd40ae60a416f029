#pragma once

#include "settings/tool_settings.h"
#include "tools/shell/command_job.h"

namespace coppice {

// Bubblewrap's path, or why commands cannot be confined here. It tries the real thing, so call it on a worker.
Result<QString> findSandbox(const ToolSettings &settings);

// `launch` inside the sandbox of `program`. Its /tmp lies in `scratch`, and its /var/tmp, which holds the caches, is
// kept for the folder.
Launch sandboxed(Launch launch, const QString &program, const WorkFolder &folder, const ToolSettings &settings,
                 const QString &scratch);

// Where the file that commands know as `path` is, if it is in their own /tmp.
std::optional<QString> scratchFile(const QString &scratch, const QString &path);

} // namespace coppice
