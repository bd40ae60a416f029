#pragma once

#include "engine/engine.h"
#include "tools/mcp/mcp_tools.h"

namespace coppice::cli {

// The servers that count in the current folder, not yet started.
std::unique_ptr<McpTools> mcpServersHere(Engine &engine);
// Runs the event loop until none of the servers that `matter` is starting, or the patience runs out.
void awaitMcpServers(const McpTools &servers, std::chrono::milliseconds patience,
                     const std::function<bool(const McpServerStatus &)> &matter);

// A script's first prompt would always beat a server whose tools have never been listed. So such a server gets a
// moment, once in its life. Hold the result until the session shares the servers.
std::unique_ptr<McpTools> meetNewMcpServers(Engine &engine);

} // namespace coppice::cli
