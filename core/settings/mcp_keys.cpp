#include "settings/mcp_keys.h"

#include <QJsonArray>
#include <QJsonObject>

namespace coppice {
namespace {

using McpProblem = std::optional<keys::Problem>;

// People leave the quotes off a port.
McpProblem readScalar(const QJsonValue &value, QString &field) {
    if (value.isArray() || value.isObject() || value.isNull())
        return keys::mismatch(u"text in quotes"_s, value);
    field = value.toVariant().toString();
    return {};
}

keys::Reader scalarList(QStringList &field) {
    return [&field](const QJsonValue &value) -> McpProblem {
        const QJsonArray items = value.toArray();
        const auto isRead = [&field](const QJsonValue &item) { return !readScalar(item, field.emplace_back()); };
        if (!value.isArray() || !std::all_of(items.begin(), items.end(), isRead))
            return keys::mismatch(u"a list of texts, such as [\"a\", \"b\"]"_s, value);
        return {};
    };
}

keys::Reader scalarMap(QMap<QString, QString> &field) {
    return keys::members(
        [&field](const QString &name, const QJsonValue &value) { return readScalar(value, field[name]); });
}

McpProblem readMcpServer(const QJsonValue &entry, McpServerSettings &server) {
    QString type;
    bool enabled = true;
    const QMap<QString, keys::Reader> known{
        {"type", keys::oneOf(type, {"stdio", "http", "sse", "streamable-http", "streamableHttp"})},
        {"command", keys::text(server.command)},
        {"args", scalarList(server.arguments)},
        {"env", scalarMap(server.environment)},
        {"cwd", keys::text(server.workingFolder)},
        {"url", keys::text(server.url)},
        {"httpUrl", keys::text(server.url)},
        {"serverUrl", keys::text(server.url)},
        {"headers", scalarMap(server.headers)},
        {"timeoutSeconds", keys::number(server.timeoutSeconds, 0.01, 86'400)},
        {"disabled", keys::flag(server.disabled)},
        {"enabled", keys::flag(enabled)},
        {"disabledTools", keys::texts(server.disabledTools)},
    };
    const auto readKnown = [&known](const QString &key, const QJsonValue &value) {
        return known.contains(key) ? known[key](value) : McpProblem();
    };
    if (McpProblem problem = keys::members(readKnown)(entry))
        return problem;
    if (server.command.isEmpty() == server.url.isEmpty())
        return keys::Problem{{}, u"must have either a \"command\" or a \"url\""_s};
    server.disabled |= !enabled;
    if (!server.url.isEmpty())
        server.transport = type == u"sse" ? McpServerSettings::Transport::Sse : McpServerSettings::Transport::Http;
    return {};
}

} // namespace

keys::Reader mcpServersReader(McpSettings &mcp) {
    return keys::members(
        [&mcp](const QString &name, const QJsonValue &entry) { return readMcpServer(entry, mcp.servers[name] = {}); });
}

keys::Reader mcpSwitchesReader(McpSettings &mcp) {
    return keys::members(
        [&mcp](const QString &name, const QJsonValue &value) { return keys::flag(mcp.switches[name])(value); });
}

} // namespace coppice
