#pragma once

#include "settings/mcp_settings.h"
#include "tools/work_folder.h"

namespace coppice::mcp {

// The entry as it is to be started for `folder`, with ${NAME}, ${NAME:-default}, ${workspaceFolder} and ~ filled in.
// It runs in that folder only if it says so: npx or python would run what a stranger, or a sandboxed command, left
// there. An error's message is part of a sentence.
Result<McpServerSettings> withVariablesFilled(McpServerSettings server, const WorkFolder &folder);

} // namespace coppice::mcp
