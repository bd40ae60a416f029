#pragma once

#include "engine/engine.h"
#include "tools/mcp/mcp_tools.h"

namespace coppice::cli {

// The servers that count in the folder at `path`, not yet started.
std::unique_ptr<McpTools> mcpServersIn(const QString &path, Engine &engine);
// Starts them, and runs the event loop until none is starting, for a minute at most. Fails if one is not ready then.
Result<void> awaitMcpServers(McpTools &servers);

} // namespace coppice::cli
