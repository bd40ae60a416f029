#pragma once

#include "agent/agent.h"
#include "checkpoints/checkpoints.h"
#include "engine/bookkeeper.h"
#include "engine/commands.h"
#include "tools/mcp/mcp_tools.h"

#include <QLockFile>

namespace coppice {

// What sessions share. All of it outlives them.
struct Services {
    const Home &home;
    const Settings &settings;
    const Store &store;
    Servers &servers;
    mcp::ServerPool &mcpServers;
    Bookkeeper &bookkeeper;
};

// Wires the parts of one session together, and turns commands into calls on them and their signals into events.
class OpenSession : public QObject {
    Q_OBJECT

public:
    OpenSession(const Services &services, const SessionInfo &info);
    ~OpenSession() override;

    // Takes the session's lock if it is free, and reads the session.
    Result<void> load();
    // Gives a new session its root.
    Result<void> begin(const Model &model, const Generation &generation, const Utf8 &systemPrompt);
    // Reports event::Opened and the present state.
    void announce();
    void perform(const command::Command &command);
    void reloadSettings();
    // Lets `change` delete or restore entries in the store, unless the session is at work, and reports event::Opened.
    Result<void> changeTree(const std::function<Result<void>()> &change);
    Checkpoints &checkpoints() { return m_checkpoints; }
    std::optional<Setup> waitingSetup() const;

signals:
    void happened(const coppice::event::Event &event);

private:
    Accounts accounts();
    void addOwnTools();
    void addMcpTools();
    void forwardEvents();
    void pass(const event::Event &event);

    Result<void> ensureLock();
    Result<void> ensureIdle();
    Result<void> ensureModel() const;
    Result<void> moveTo(std::optional<EntryId> entry);
    // Makes a change to an idle session, then reports event::Settled.
    Result<void> revise(const std::function<Result<void>()> &change);
    // Reports the outcome of work on the files, then event::Settled.
    template <typename T>
    void settleWith(const QFuture<Result<T>> &work);

    Result<void> run(const command::Send &send);
    Result<void> run(const command::Continue &again);
    Result<void> run(const command::Stop &stop);
    Result<void> run(const command::GoTo &goTo);
    Result<void> run(const command::ReplaceQueue &queue);
    Result<void> run(const command::SwitchModel &change);
    Result<void> run(const command::RefreshSetup &refresh);
    Result<void> run(const command::Compact &compact);
    Result<void> run(const command::EditSummary &edit);
    Result<void> run(const command::UndoRewrite &undo);
    Result<void> run(const command::LeaveOut &omission);
    Result<void> run(const command::Pin &pin);
    Result<void> run(const command::PreviewRestore &preview);
    Result<void> run(const command::RestoreFiles &restore);
    Result<void> run(const command::UndoRestore &undo);
    Result<void> run(const ApprovalAnswer &answer);

    Services m_services;
    QLockFile m_lock;
    Settings m_settings;
    Journal m_journal;
    Checkpoints m_checkpoints; // outlives the toolbox, whose last call it records
    Surroundings m_surroundings;
    McpTools m_mcp;
    Toolbox m_toolbox;
    Briefing m_briefing;
    Sender m_sender;
    Compactor m_compactor;
    Inbox m_inbox;
    Agent m_agent;

    // For a shell that opens the session in the middle of a turn.
    event::Activity m_activity;
    std::optional<ApprovalRequest> m_approval;
};

} // namespace coppice
