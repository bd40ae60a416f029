#pragma once

#include "tools/mcp/connection.h"
#include "tools/mcp/listed_tool.h"
#include "tools/mcp/tool_memory.h"

namespace coppice::mcp {

// A configured server through all its starts and ends.
class Server : public QObject {
    Q_OBJECT

public:
    enum class State : quint8 { Idle, Starting, Ready, Failed };

    // The variables in `launching` are still to be filled in.
    Server(QString name, Launching launching, WorkFolder folder);

    const QString &name() const { return m_name; }
    const McpServerSettings &settings() const { return m_launching.server; }
    const WorkFolder &folder() const { return m_folder; }
    State state() const { return m_state; }
    const QString &problem() const { return m_problem; } // part of a sentence
    const QList<ListedTool> &tools() const { return m_tools; }
    // Null unless it is ready.
    Connection *connection() const { return m_state == State::Ready ? m_connection.get() : nullptr; }

    // Does nothing while it is starting or ready. The outcome is reported from the event loop.
    void start();
    // Calls that are running fail.
    void restart();

signals:
    void stateChanged();
    void toolsChanged();

private:
    void list();
    void listFrom(const QJsonObject &params, const QJsonArray &before);
    void takeListing(const QJsonArray &listing);
    void end(const Fault &fault);
    void enter(State state);
    Connection *dropConnection();

    QString m_name;
    Launching m_launching;
    WorkFolder m_folder;
    ToolMemory m_memory;
    std::unique_ptr<Connection> m_connection;
    State m_state = State::Idle;
    QString m_problem;
    QList<ListedTool> m_tools;
    bool m_listing = false;
    bool m_listIsStale = false;
};

} // namespace coppice::mcp
