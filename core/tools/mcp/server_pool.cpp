#include "tools/mcp/server_pool.h"

namespace coppice::mcp {

std::shared_ptr<Server> ServerPool::serverFor(const QString &name, const Launching &launching,
                                              const WorkFolder &folder) {
    std::erase_if(m_servers, std::mem_fn(&std::weak_ptr<Server>::expired));
    for (const std::weak_ptr<Server> &held : m_servers) {
        std::shared_ptr<Server> server = held.lock();
        if (server->name() == name && server->settings() == launching.server && server->folder().path == folder.path)
            return server;
    }
    auto server = std::make_shared<Server>(name, launching, folder);
    m_servers.push_back(server);
    return server;
}

} // namespace coppice::mcp
