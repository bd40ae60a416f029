#pragma once

#include "tools/mcp/server.h"

namespace coppice::mcp {

// Lets the sessions of one folder share a server, which ends when the last of them lets go of it.
class ServerPool {
public:
    std::shared_ptr<Server> serverFor(const QString &name, const Launching &launching, const WorkFolder &folder);

private:
    std::vector<std::weak_ptr<Server>> m_servers;
};

} // namespace coppice::mcp
