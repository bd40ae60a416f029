#pragma once

#include "base/result.h"
#include "settings/mcp_settings.h"

namespace coppice::mcp {

// The entry as it is to be started in `folder`: with ${NAME}, ${NAME:-default}, ${workspaceFolder} and ~ filled in,
// and with a whole working folder. An error's message is part of a sentence.
Result<McpServerSettings> withVariablesFilled(McpServerSettings server, const QString &folder);

} // namespace coppice::mcp
