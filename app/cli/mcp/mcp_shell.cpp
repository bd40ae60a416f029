#include "mcp_shell.h"

#include "tools/approval/trust.h"

#include <QDir>
#include <QEventLoop>

namespace coppice::cli {

std::unique_ptr<McpTools> mcpServersHere(Engine &engine) {
    const WorkFolder folder = WorkFolder::of(QDir::currentPath(), engine.home());
    auto servers = std::make_unique<McpTools>(engine.mcpServers(), folder);
    servers->configure(settingsInFolder(engine.settings(), folder));
    return servers;
}

void awaitMcpServers(const McpTools &servers, std::chrono::milliseconds patience,
                     const std::function<bool(const McpServerStatus &)> &matter) {
    const auto settled = [&] {
        return std::ranges::none_of(servers.statuses(), [&](const McpServerStatus &server) {
            return server.state == mcp::Server::State::Starting && matter(server);
        });
    };
    if (settled())
        return;
    QEventLoop loop;
    QTimer::singleShot(patience, &loop, &QEventLoop::quit);
    QObject::connect(&servers, &McpTools::statusChanged, &loop, [&] {
        if (settled())
            loop.quit();
    });
    loop.exec();
}

std::unique_ptr<McpTools> meetNewMcpServers(Engine &engine) {
    std::unique_ptr<McpTools> servers = mcpServersHere(engine);
    servers->start();
    awaitMcpServers(*servers, std::chrono::seconds(2), &McpServerStatus::isNew);
    return servers;
}

} // namespace coppice::cli
