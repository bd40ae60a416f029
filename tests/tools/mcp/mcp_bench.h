#pragma once

#include "../workbench.h"
#include "tools/mcp/mcp_tools.h"

namespace coppice::test {

// A workbench with one MCP server, named "s".
class McpBench : public Workbench {
public:
    explicit McpBench(const McpServerSettings &server, ApprovalMode mode = ApprovalMode::All) : Workbench(mode) {
        settings.mcp.servers["s"] = server;
        toolbox().addSource([this] { return mcp->tools(); });
        reopen();
    }
    ~McpBench() { restart(); }
    Q_DISABLE_COPY_MOVE(McpBench)

    // As a new run of Coppice would, with the servers not yet started.
    void reopen() {
        mcp.reset();
        mcp = std::make_unique<McpTools>(pool, WorkFolder::of(folder, home));
        QObject::connect(mcp.get(), &McpTools::warned, [this](const QString &message) { warnings += message; });
        mcp->configure(settings);
    }

    McpServerStatus status() const { return mcp->statuses().first(); }

    // Starts the server, and gives what keeps it from being ready.
    QByteArray problemOfStart() {
        mcp->start();
        const bool settled = waitUntil([this] { return status().state != mcp::Server::State::Starting; });
        return settled ? status().problem.toUtf8() : "(still starting)";
    }

    QStringList toolNames() const {
        QStringList names;
        for (const McpToolStatus &tool : status().tools)
            names += tool.name;
        return names;
    }

    ToolResult use(const QString &tool, const QJsonObject &arguments = {}) {
        return call("mcp__s__" + tool, arguments);
    }

    mcp::ServerPool pool;
    std::unique_ptr<McpTools> mcp;
};

inline McpServerSettings serverAt(const QString &url) {
    return {.transport = McpServerSettings::Transport::Http, .url = url};
}

inline McpServerSettings shellServer(const QString &script) {
    return {.command = "sh", .arguments = {"-c", script}, .workingFolder = "."};
}

} // namespace coppice::test
