#pragma once

#include "tools/approval/approval.h"
#include "tools/sandbox/scratch.h"

namespace coppice {

// The tools of one session. It runs one call at a time, and asks first where the settings say so.
class Toolbox : public QObject {
    Q_OBJECT

public:
    // With no folder there are no tools for files or commands. `home` and `settings` must outlive the toolbox.
    Toolbox(const QString &folder, const Home &home, const Settings &settings, QObject *parent = nullptr);

    // Adds a tool that needs no approval and answers at once, in the toolbox's thread.
    void add(const ToolSpec &spec, std::function<Result<Utf8>(const QJsonObject &arguments)> answer);
    // Adds tools that come and go, such as those of MCP servers.
    void addSource(std::function<QList<Tool>()> source) { m_sources += std::move(source); }
    // `starter` is handed each call that may run, and starts it.
    using Starter = std::function<std::unique_ptr<ToolJob>(const ToolPlan &)>;
    void startCallsWith(Starter starter) { m_start = std::move(starter); }
    // In canonical order.
    QList<ToolSpec> specs() const;

    // Reports `finished` exactly once, never before it returns: also for an unknown tool, bad arguments, a refusal or
    // a stop. The result's text is whole, since spilling comes later; but `read` ends its page at `pageBytes`.
    void run(const ToolCall &call, qint64 pageBytes);
    // An answer to any request but the open one is ignored.
    void answer(const ApprovalAnswer &answer);
    void stop();

signals:
    void approvalNeeded(const coppice::ApprovalRequest &request);
    void printed(const coppice::Utf8 &output);
    void finished(const coppice::ToolResult &result);
    // For the user, such as that there is no sandbox.
    void warned(const QString &message);

private:
    QList<Tool> allTools() const;
    Result<Tool> find(const QString &name) const;
    void consider(const ToolPlan &plan);
    void watch(std::unique_ptr<ToolJob> job);
    void report(const ToolOutput &output);

    WorkFolder m_folder;
    const Settings &m_settings;
    QList<Tool> m_tools;
    Starter m_start = [](const ToolPlan &plan) { return plan.start(); };
    QList<std::function<QList<Tool>()>> m_sources;
    Scratch m_scratch;
    QStringList m_warnings;

    // A call is planned, then perhaps asked about, then carried out.
    ToolCall m_call;
    std::unique_ptr<QObject> m_planning;
    std::optional<ToolPlan> m_asked;
    QString m_approvalId;
    std::unique_ptr<ToolJob> m_job;
};

} // namespace coppice
