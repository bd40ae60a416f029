#pragma once

#include "settings/settings.h"
#include "tools/mcp/server_pool.h"
#include "tools/tool.h"

namespace coppice {

struct McpToolStatus {
    QString name; // as its server calls it
    ToolSpec spec;
    qint64 tokens = 0;
    bool on = true;
};

struct McpServerStatus {
    QString name;
    McpServerSettings entry;
    bool on = true;
    mcp::Server::State state = mcp::Server::State::Idle;
    QString problem; // part of a sentence
    QString revision;
    QList<McpToolStatus> tools;

    // Its command or address.
    QString source() const;
    // What it adds to every request.
    qint64 tokens() const;
};

// The MCP servers of one folder's settings, as one session or page uses them. Nothing here waits for a server.
class McpTools : public QObject {
    Q_OBJECT

public:
    // `pool` must outlive it.
    McpTools(mcp::ServerPool &pool, WorkFolder folder, QObject *parent = nullptr);

    void configure(const Settings &settings);
    // Starts the servers that are not running, and from now on those that `configure` brings.
    void start();
    void restart(const QString &server);

    // Those that are switched on, as last listed.
    QList<Tool> tools() const;
    // The servers that are still starting, and whose tools are not known from an earlier start.
    QStringList unlisted() const;
    // Of every server, by name.
    QList<McpServerStatus> statuses() const;

signals:
    // All come from the event loop.
    void statusChanged();
    void toolsChanged();
    void warned(const QString &message);

private:
    void watch(mcp::Server *server);
    void review();
    Tool toolFor(const QString &server, const mcp::ListedTool &listed) const;

    mcp::ServerPool &m_pool;
    WorkFolder m_folder;
    McpSettings m_settings;
    QMap<QString, std::shared_ptr<mcp::Server>> m_running; // those that are switched on
    bool m_started = false;
    QTimer m_reviewSoon{this};
    QList<ToolSpec> m_announced;
    QMap<QString, QString> m_warnedOf; // problems, by server
};

} // namespace coppice
