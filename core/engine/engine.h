#pragma once

#include "engine/commands.h"
#include "providers/model_client.h"

#include <map>

namespace coppice {

class Bookkeeper;
class Checkpoints;
class DeferredSync;
class OpenSession;
class Servers;
namespace mcp {
class ServerPool;
}

struct NewSession {
    Model model; // completed by ModelClient
    Generation generation;
    QString folder;    // empty for a plain chat
    Utf8 systemPrompt; // in place of the default
};

// Runs the open sessions. It is used from one thread; EngineThread gives it one of its own.
class Engine : public QObject {
    Q_OBJECT

public:
    // `overrides` are settings, as KEY=VALUE.
    static Result<std::unique_ptr<Engine>> start(const Home &home, const QStringList &overrides = {});

    ~Engine() override;

    // Nothing is reported of the new session until it is opened.
    Result<SessionId> create(const NewSession &wanted);
    // Reports event::Opened, then the session's present state. It may be called again for a session that is open.
    Result<void> open(SessionId session);
    // Stops the session's work and gives up its lock.
    void close(SessionId session);
    void perform(SessionId session, const command::Command &command);
    // Removes the entry and all below it. Both are refused while a turn runs, here or in another process.
    Result<Deletion> deleteBranch(SessionId session, EntryId entry);
    Result<void> restoreBranch(const Deletion &deletion);
    // Shows an open session what an import has added to it, unless a turn runs.
    void reread(SessionId session);
    // What command::RefreshSetup would append, if the session is open and changed tools wait for its next rewrite.
    std::optional<Setup> waitingSetup(SessionId session) const;

    // Null unless the session is open.
    Checkpoints *checkpoints(SessionId session) const;

    const Home &home() const { return m_home; }
    const Settings &settings() const { return m_settings; }
    Result<void> reloadSettings();
    // In place of the overrides that it was started with.
    Result<void> overrideSettings(const QStringList &overrides);
    const Store &store() const { return m_store; }
    ModelClient &models() { return m_models; }
    Servers &servers() { return *m_servers; }
    mcp::ServerPool &mcpServers() { return *m_mcpServers; }
    Bookkeeper &bookkeeper() { return *m_bookkeeper; }

signals:
    // A receiver in the engine's own thread must not call the engine from its slot: connect it queued.
    void happened(coppice::SessionId session, const coppice::event::Event &event);

private:
    Engine(Home home, QStringList overrides, Settings settings, Store store);
    Result<OpenSession *> sessionFor(SessionId session);

    Home m_home;
    QStringList m_overrides;
    Settings m_settings;
    Store m_store;
    std::unique_ptr<DeferredSync> m_sync;
    ModelClient m_models;
    std::unique_ptr<Bookkeeper> m_bookkeeper;
    std::unique_ptr<Servers> m_servers;
    std::unique_ptr<mcp::ServerPool> m_mcpServers;
    std::map<SessionId, std::unique_ptr<OpenSession>> m_sessions;
};

} // namespace coppice
