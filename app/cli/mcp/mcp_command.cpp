#include "../subcommand.h"
#include "mcp_shell.h"
#include "settings/mcp_changes.h"
#include "tools/approval/trust.h"

#include <QDir>
#include <QTextStream>

namespace coppice::cli {
namespace {

using McpChanges = Result<QList<SettingChange>>;

void describeMcp(QCommandLineParser &parser) {
    parser.addOptions({
        {u"json"_s, u"Print JSON."_s},
        {u"add"_s, u"Add the mcpServers entries on standard input to your settings."_s},
        {u"remove"_s, u"Take a server out of your settings."_s, u"SERVER"_s},
        {u"on"_s, u"Switch a server or one of its tools on."_s, u"SERVER[/TOOL]"_s},
        {u"off"_s, u"Switch it off."_s, u"SERVER[/TOOL]"_s},
    });
}

QString stateOf(const McpServerStatus &server) {
    static const std::array names{u"idle"_s, u"starting"_s, u"ready"_s, u"failed"_s};
    return server.on ? names.at(static_cast<size_t>(server.state)) : u"off"_s;
}

void printServersAsJson(const QList<McpServerStatus> &servers) {
    JsonWriter json;
    const auto writeTools = [&](const McpServerStatus &server) {
        for (const McpToolStatus &tool : server.tools)
            json.object([&] { json.field("name", tool.name).field("tokens", tool.tokens).field("on", tool.on); });
    };
    json.array([&] {
        for (const McpServerStatus &server : servers)
            json.object([&] {
                json.field("name", server.name).field("source", server.source()).field("state", stateOf(server));
                json.field("problem", server.problem).field("revision", server.revision);
                json.field("tokens", server.tokens()).key("tools").array([&] { writeTools(server); });
            });
    });
    print(json.bytes() + '\n');
}

void printServers(const QList<McpServerStatus> &servers) {
    for (const McpServerStatus &server : servers) {
        say(u"%1 · %2 · %3 tokens · %4"_s.arg(server.name, stateOf(server), QString::number(server.tokens()),
                                              server.source()));
        if (!server.problem.isEmpty())
            say(u"  Not available: %1."_s.arg(server.problem));
        for (const McpToolStatus &tool : server.tools)
            say(u"  %1 %2  %3"_s.arg(tool.on ? u"on " : u"off", QString::number(tool.tokens).rightJustified(6),
                                     tool.name));
    }
    if (servers.isEmpty())
        say(u"No MCP server is set up. Give its mcpServers entry to `coppice-cli mcp --add`."_s);
}

void mentionIgnoredSettings(const Home &home) {
    const Result<FolderSettings> own = FolderSettings::of(WorkFolder::of(QDir::currentPath(), home));
    if (!own || !(own->isEmpty() || own->isTrusted()))
        sayAside(u"The folder's own settings are ignored. "_s +
                 (own ? u"`coppice-cli trust` lets them count."_s : own.error().message));
}

Result<void> listServers(Engine &engine, bool asJson) {
    mentionIgnoredSettings(engine.home());
    const std::unique_ptr<McpTools> running = mcpServersIn(QDir::currentPath(), engine);
    Result<void> ready = awaitMcpServers(*running);
    asJson ? printServersAsJson(running->statuses()) : printServers(running->statuses());
    return ready;
}

// A name that fits nothing is refused, or a slip of the keys would leave a tool on.
McpChanges changesToSwitch(const QCommandLineParser &parser, Engine &engine) {
    QStringList known;
    for (const McpServerStatus &server : mcpServersIn(QDir::currentPath(), engine)->statuses()) {
        known += server.name;
        for (const McpToolStatus &tool : server.tools)
            known += McpSettings::switchName(server.name, tool.name);
    }
    QList<SettingChange> changes;
    for (const bool on : {true, false}) {
        for (const QString &name : parser.values(on ? u"on"_s : u"off"_s)) {
            if (!known.contains(name))
                return failure(ErrorCode::NotFound,
                               u"There is no server or tool \"%1\". `coppice-cli mcp` lists them."_s.arg(name));
            changes += changeOfMcpSwitch(name, on);
        }
    }
    return changes;
}

McpChanges changesFrom(const QCommandLineParser &parser, Engine &engine) {
    if (parser.isSet(u"add"_s))
        return changesToAddMcpServers(QTextStream(stdin).read(longestMcpEntries + 1));
    if (!parser.isSet(u"remove"_s))
        return changesToSwitch(parser, engine);
    const QString server = parser.value(u"remove"_s);
    if (!engine.settings().mcp.servers.contains(server))
        return failure(ErrorCode::NotFound, u"Your settings have no MCP server \"%1\"."_s.arg(server));
    return changesToRemoveMcpServer(server, engine.settings().mcp);
}

Result<void> runMcp(const QCommandLineParser &parser) {
    const auto started = Engine::start(Home::fromEnvironment());
    if (!started)
        return failure(started.error());
    Engine &engine = **started;
    const McpChanges changes = changesFrom(parser, engine);
    if (changes && changes->isEmpty())
        return listServers(engine, parser.isSet(u"json"_s));
    // The status tells whether the change was saved, whatever state the servers are in.
    return changes.and_then([&](const auto &wanted) { return changeSettings(engine.home(), wanted); })
        .and_then([&] { return engine.reloadSettings(); })
        .map([&] { (void)listServers(engine, parser.isSet(u"json"_s)); });
}

const Registration mcpCommand({u"mcp"_s, u"Check the MCP servers, and add or switch them."_s, describeMcp, runMcp});

} // namespace
} // namespace coppice::cli
