#pragma once

#include "ui/costs/record_list.h"
#include "ui/models/settings_editor.h"
#include "ui/workspace/workspace.h"

#include <QPointer>

namespace coppice {

class McpTools;
struct McpServerStatus;

struct McpToolRow {
    Q_GADGET
    Q_PROPERTY(QString name MEMBER name)
    Q_PROPERTY(QString description MEMBER description)
    Q_PROPERTY(int tokens MEMBER tokens)
    Q_PROPERTY(bool switchedOn MEMBER switchedOn)

public:
    QString name;
    QString description;
    int tokens = 0;
    bool switchedOn = true;
};

struct McpServerRow {
    Q_GADGET
    Q_PROPERTY(QString name MEMBER name)
    Q_PROPERTY(QString source MEMBER source)
    Q_PROPERTY(QString summary MEMBER summary)
    Q_PROPERTY(QString problem MEMBER problem)
    Q_PROPERTY(bool switchedOn MEMBER switchedOn)
    Q_PROPERTY(bool starting MEMBER starting)
    Q_PROPERTY(bool ofTheFolder MEMBER ofTheFolder)
    Q_PROPERTY(coppice::RecordList *tools MEMBER tools)

public:
    QString name;
    QString source;
    QString summary;
    QString problem;
    bool switchedOn = true;
    bool starting = false;
    bool ofTheFolder = false; // its entry is not the page's to change
    RecordList *tools = nullptr;
};

// The MCP servers that count in the folder of the session on show. They run while this lives, shared with the sessions.
class McpServerList : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::Workspace *workspace READ workspace WRITE setWorkspace NOTIFY workspaceChanged REQUIRED)
    Q_PROPERTY(coppice::RecordList *servers READ servers CONSTANT)
    // What all of them add to every request.
    Q_PROPERTY(int tokens MEMBER m_tokens NOTIFY shown)

public:
    using QObject::QObject;
    ~McpServerList() override;
    Q_DISABLE_COPY_MOVE(McpServerList)

    Workspace *workspace() const { return m_workspace; }
    void setWorkspace(Workspace *workspace);
    RecordList *servers() { return &m_servers; }

    // The entry as JSON, to be edited and saved.
    Q_INVOKABLE QString entryOf(const QString &server) const;
    // Adds the entries in `text`, in place of the server `replaced` if one is named.
    Q_INVOKABLE void save(const QString &text, const QString &replaced);
    Q_INVOKABLE void remove(const QString &server);
    // Without a `tool`, the whole server.
    Q_INVOKABLE void setSwitch(const QString &server, const QString &tool, bool on);
    Q_INVOKABLE void restart(const QString &server);

signals:
    void workspaceChanged();
    void shown();
    void saved();
    void refused(const QString &cause);

private:
    void followSettings();
    void refresh();
    void show(const QList<McpServerStatus> &statuses);
    RecordList *toolsOf(const McpServerStatus &server);
    void change(const QList<SettingChange> &changes, const std::function<void()> &then = {});

    QPointer<Workspace> m_workspace;
    SettingsEditor *m_editor = nullptr;
    QString m_folder;
    // Touched only in the engine's thread.
    std::shared_ptr<McpTools *> m_running = std::make_shared<McpTools *>();
    RecordList m_servers{McpServerRow::staticMetaObject, this};
    QHash<QString, RecordList *> m_toolLists;
    int m_tokens = 0;
};

} // namespace coppice
