#pragma once

#include "tools/mcp/server.h"
#include "tools/tool.h"

namespace coppice::mcp {

// Starts the server first if need be. A call is sent again only when the server says that it did nothing.
std::unique_ptr<ToolJob> startCall(std::shared_ptr<Server> server, const ListedTool &tool,
                                   const QJsonObject &arguments);

} // namespace coppice::mcp
