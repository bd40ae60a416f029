#include "tools/mcp/mcp_tools.h"

#include "context/tokens.h"
#include "tools/mcp/call.h"
#include "tools/worker_job.h"

#include <QJsonDocument>

namespace coppice {
namespace {

using ServerState = mcp::Server::State;

} // namespace

QString McpServerStatus::source() const {
    if (entry.command.isEmpty())
        return entry.url.section(u'?', 0, 0); // a query often holds a key
    return (QStringList(entry.command) + entry.arguments).join(u' ');
}

qint64 McpServerStatus::tokens() const {
    qint64 sum = 0;
    for (const McpToolStatus &tool : tools)
        sum += on && tool.on ? tool.tokens : 0;
    return sum;
}

McpTools::McpTools(mcp::ServerPool &pool, WorkFolder folder, QObject *parent)
    : QObject(parent), m_pool(pool), m_folder(std::move(folder)) {
    m_reviewSoon.setSingleShot(true);
    m_reviewSoon.callOnTimeout(this, &McpTools::review);
}

void McpTools::configure(const Settings &settings) {
    m_settings = settings.mcp;
    const auto before = std::exchange(m_running, {});
    for (const auto &server : before)
        server->disconnect(this);
    for (const auto &[name, entry] : m_settings.servers.asKeyValueRange()) {
        if (!m_settings.isOn(name))
            continue;
        const auto server = m_pool.serverFor(name, {entry, settings.keyVariables()}, m_folder);
        m_running[name] = server;
        watch(server.get());
        if (m_started && server->state() == ServerState::Idle)
            server->start();
    }
    m_reviewSoon.start();
}

void McpTools::watch(mcp::Server *server) {
    for (const auto signal : {&mcp::Server::stateChanged, &mcp::Server::toolsChanged})
        connect(server, signal, this, [this] { m_reviewSoon.start(); });
}

void McpTools::start() {
    m_started = true;
    for (const auto &server : std::as_const(m_running))
        server->start();
}

void McpTools::restart(const QString &server) {
    if (m_running.contains(server))
        m_running[server]->restart();
}

void McpTools::review() {
    for (const auto &server : std::as_const(m_running)) {
        const QString &name = server->name();
        if (server->state() == ServerState::Ready)
            m_warnedOf.remove(name);
        else if (m_started && server->state() == ServerState::Failed && m_warnedOf.value(name) != server->problem())
            emit warned(
                u"The MCP server \"%1\" is not available: %2."_s.arg(name, m_warnedOf[name] = server->problem()));
    }
    QList<ToolSpec> specs;
    for (const Tool &tool : tools())
        specs += tool.spec;
    if (std::exchange(m_announced, specs) != specs)
        emit toolsChanged();
    emit statusChanged();
}

QList<Tool> McpTools::tools() const {
    QList<Tool> tools;
    for (const auto &server : m_running)
        for (const mcp::ListedTool &listed : server->tools())
            if (m_settings.isOn(server->name(), listed.name))
                tools += toolFor(server->name(), listed);
    return tools;
}

QStringList McpTools::unlisted() const {
    QStringList names;
    for (const auto &server : m_running)
        if (server->state() == ServerState::Starting && server->tools().isEmpty() &&
            !m_warnedOf.contains(server->name()))
            names += server->name();
    return names;
}

QList<McpServerStatus> McpTools::statuses() const {
    QList<McpServerStatus> statuses;
    for (const auto &[name, entry] : m_settings.servers.asKeyValueRange()) {
        McpServerStatus &status = statuses.emplace_back(name, entry, m_running.contains(name));
        if (!status.on)
            continue;
        const mcp::Server &server = *m_running[name];
        status.state = server.state();
        if (status.state == ServerState::Failed)
            status.problem = server.problem();
        if (server.connection())
            status.revision = server.connection()->revision();
        for (const mcp::ListedTool &tool : server.tools())
            status.tools += {tool.name, tool.spec, estimateTokens(tool.spec), m_settings.isOn(name, tool.name)};
    }
    return statuses;
}

// The server goes by its name, since a plan is made on a worker, which must never be the last to hold it.
Tool McpTools::toolFor(const QString &server, const mcp::ListedTool &listed) const {
    const auto start = [this, server, listed](const QJsonObject &arguments) {
        if (!m_running.contains(server) || !m_settings.isOn(server, listed.name))
            return startReporting(ToolOutput::saying("The user has switched this tool off.", Outcome::Failed));
        return mcp::startCall(m_running[server], listed, arguments);
    };
    const QString title = u"Call %1 on %2"_s.arg(listed.name, server);
    return {listed.spec, [start, title, subject = listed.spec.name](const ToolInput &input) -> Result<ToolPlan> {
                return ToolPlan{.title = title,
                                .command = QJsonDocument(input.arguments).toJson().trimmed(),
                                .needs = {Permission::Kind::McpTool, subject},
                                .start = [start, arguments = input.arguments] { return start(arguments); }};
            }};
}

} // namespace coppice
