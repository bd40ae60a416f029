#include "mcp_shell.h"

#include "tools/approval/trust.h"

#include <QEventLoop>

namespace coppice::cli {

std::unique_ptr<McpTools> mcpServersIn(const QString &path, Engine &engine) {
    const WorkFolder folder = WorkFolder::of(path, engine.home());
    auto servers = std::make_unique<McpTools>(engine.mcpServers(), folder);
    servers->configure(settingsInFolder(engine.settings(), folder));
    return servers;
}

Result<void> awaitMcpServers(McpTools &servers) {
    using State = mcp::Server::State;
    const auto settled = [&] {
        return std::ranges::none_of(servers.statuses(),
                                    [](const McpServerStatus &server) { return server.state == State::Starting; });
    };
    QEventLoop loop;
    QTimer::singleShot(std::chrono::minutes(1), &loop, &QEventLoop::quit);
    QObject::connect(&servers, &McpTools::statusChanged, &loop, [&] {
        if (settled())
            loop.quit();
    });
    servers.start();
    if (!settled())
        loop.exec();
    for (const McpServerStatus &server : servers.statuses())
        if (server.on && server.state != State::Ready)
            return failure(ErrorCode::NotFound,
                           u"The MCP server \"%1\" is not available: %2."_s.arg(
                               server.name, server.problem.isEmpty() ? u"it took over a minute"_s : server.problem));
    return {};
}

} // namespace coppice::cli
