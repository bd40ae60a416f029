#include "ui/mcp/mcp_server_list.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "settings/mcp_changes.h"
#include "tools/approval/trust.h"
#include "tools/mcp/mcp_tools.h"
#include "ui/models/shared_models.h"

#include <QJsonDocument>

namespace coppice {
namespace {

QString summaryOf(const McpServerStatus &server) {
    if (!server.on)
        return McpServerList::tr("Off");
    if (server.tools.isEmpty())
        return server.state == mcp::Server::State::Ready ? McpServerList::tr("No tools") : QString();
    return McpServerList::tr("%1 of %2 tools · %3 tokens")
        .arg(std::ranges::count_if(server.tools, &McpToolStatus::on))
        .arg(server.tools.size())
        .arg(shortCount(server.tokens()));
}

} // namespace

McpServerList::~McpServerList() {
    if (m_workspace)
        m_workspace->engine().call([running = m_running](Engine &) { delete *running; });
}

void McpServerList::setWorkspace(Workspace *workspace) {
    if (m_workspace || !workspace)
        return;
    m_workspace = workspace;
    m_editor = SharedModels::editorOf(workspace);
    m_folder = workspace->current() ? workspace->current()->folder() : QString();
    const auto begin = [running = m_running, folder = m_folder](Engine &engine) {
        *running = new McpTools(engine.mcpServers(), WorkFolder::of(folder, engine.home()), &engine);
        (*running)->start();
        return *running;
    };
    whenReady(workspace->engine().call(begin), this, [this](McpTools *running) {
        connect(running, &McpTools::statusChanged, this, &McpServerList::refresh);
        connect(m_editor, &SettingsEditor::changed, this, &McpServerList::followSettings);
        followSettings();
    });
    emit workspaceChanged();
}

void McpServerList::followSettings() {
    m_workspace->engine().call([running = m_running, folder = m_folder](Engine &engine) {
        (*running)->configure(settingsInFolder(engine.settings(), WorkFolder::of(folder, engine.home())));
    });
}

void McpServerList::refresh() {
    whenReady(m_workspace->engine().call([running = m_running](Engine &) { return (*running)->statuses(); }), this,
              [this](const QList<McpServerStatus> &statuses) { show(statuses); });
}

void McpServerList::show(const QList<McpServerStatus> &statuses) {
    QList<McpServerRow> rows;
    m_tokens = 0;
    for (const McpServerStatus &server : statuses) {
        m_tokens += static_cast<int>(server.tokens());
        rows += {.name = server.name,
                 .source = server.source(),
                 .summary = summaryOf(server),
                 .problem = server.problem,
                 .switchedOn = server.on,
                 .starting = server.state == mcp::Server::State::Starting,
                 .ofTheFolder = m_editor->settings().mcp.servers.value(server.name) != server.entry,
                 .tools = toolsOf(server)};
    }
    m_servers.fill(rows);
    emit shown();
}

RecordList *McpServerList::toolsOf(const McpServerStatus &server) {
    RecordList *&list = m_toolLists[server.name];
    if (!list)
        list = new RecordList(McpToolRow::staticMetaObject, this);
    QList<McpToolRow> rows;
    for (const McpToolStatus &tool : server.tools)
        rows += {tool.name, excerptOf(tool.spec.description, 600), static_cast<int>(tool.tokens), tool.on};
    list->fill(rows);
    return list;
}

QString McpServerList::entryOf(const QString &server) const {
    const QJsonObject entry{{server, m_editor->valueAt({u"mcpServers"_s, server})}};
    return QString::fromUtf8(QJsonDocument(entry).toJson().trimmed());
}

void McpServerList::save(const QString &text, const QString &replaced) {
    Result<QList<SettingChange>> changes = changesToAddMcpServers(text);
    if (!changes) {
        emit refused(changes.error().message);
        return;
    }
    if (!replaced.isEmpty())
        changes->prepend({{u"mcpServers"_s, replaced}, {}});
    change(*changes, [this] { emit saved(); });
}

void McpServerList::remove(const QString &server) {
    change(changesToRemoveMcpServer(server, m_editor->settings().mcp));
}

void McpServerList::setSwitch(const QString &server, const QString &tool, bool on) {
    change({changeOfMcpSwitch(McpSettings::switchName(server, tool), on)});
}

void McpServerList::restart(const QString &server) {
    m_workspace->engine().call([running = m_running, server](Engine &) { (*running)->restart(server); });
}

void McpServerList::change(const QList<SettingChange> &changes, const std::function<void()> &then) {
    m_editor->change(changes, this, [this, then](const Result<void> &written) {
        if (!written)
            emit refused(written.error().message);
        else if (then)
            then();
    });
}

} // namespace coppice
