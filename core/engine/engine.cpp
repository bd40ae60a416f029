#include "engine/engine.h"

#include "engine/open_session.h"
#include "store/deferred_sync.h"

#include <QFileInfo>

namespace coppice {

Result<std::unique_ptr<Engine>> Engine::start(const Home &home, const QStringList &overrides) {
    return loadSettings(home, overrides).and_then([&](const Settings &settings) {
        return Store::open(home.storeFile()).map([&](Store &&store) {
            return std::unique_ptr<Engine>(new Engine(home, overrides, settings, std::move(store)));
        });
    });
}

Engine::Engine(Home home, QStringList overrides, Settings settings, Store store)
    : m_home(std::move(home)),
      m_overrides(std::move(overrides)),
      m_settings(std::move(settings)),
      m_store(std::move(store)),
      m_sync(std::make_unique<DeferredSync>(m_store, this)),
      m_models(m_home, m_settings, this),
      m_bookkeeper(std::make_unique<Bookkeeper>(m_store, m_settings)),
      m_servers(std::make_unique<Servers>(m_models, m_store)),
      m_mcpServers(std::make_unique<mcp::ServerPool>()) {
    m_store.keepCacheSmall();
    connect(m_sync.get(), &DeferredSync::failed, this, [this](const Error &error) {
        for (const auto &[id, session] : m_sessions)
            emit happened(id, event::Warning{error.message});
    });
}

Engine::~Engine() = default;

Result<SessionId> Engine::create(const NewSession &wanted) {
    if (wanted.model.contextWindow <= 0)
        return failure(ErrorCode::BadInput, u"The context window of %1 is not known."_s.arg(wanted.model.id));
    const QFileInfo folder(wanted.folder);
    if (!wanted.folder.isEmpty() && !folder.isDir())
        return failure(ErrorCode::NotFound, u"There is no folder %1."_s.arg(wanted.folder));
    return m_store.sessions().create(folder.canonicalFilePath()).and_then([&](SessionId id) {
        return sessionFor(id)
            .and_then([&](OpenSession *session) {
                const QSignalBlocker quiet(session);
                return session->begin(wanted.model, wanted.generation, wanted.systemPrompt);
            })
            .map([id] { return id; });
    });
}

Result<void> Engine::open(SessionId session) {
    return sessionFor(session).map([](OpenSession *open) { open->announce(); });
}

void Engine::close(SessionId session) {
    m_sessions.erase(session);
}

void Engine::perform(SessionId session, const command::Command &command) {
    if (const auto open = sessionFor(session)) {
        (*open)->perform(command);
    } else {
        if (const auto *send = std::get_if<command::Send>(&command))
            emit happened(session, event::Returned{send->blocks});
        emit happened(session, event::Failed{open.error()});
        emit happened(session, event::Settled{});
    }
}

Result<Deletion> Engine::deleteBranch(SessionId session, EntryId entry) {
    Deletion done;
    const auto remove = [&] {
        return m_store.trash().deleteBranch(session, entry).map([&](const Deletion &deletion) { done = deletion; });
    };
    return sessionFor(session).and_then([&](OpenSession *open) { return open->changeTree(remove); }).map([&] {
        return done;
    });
}

Result<void> Engine::restoreBranch(const Deletion &deletion) {
    return sessionFor(deletion.session).and_then([&](OpenSession *open) {
        return open->changeTree([&] { return m_store.trash().undo(deletion); });
    });
}

void Engine::reread(SessionId session) {
    // If it is at work, its turn goes on, and the new branch shows when it is next loaded.
    if (const auto open = m_sessions.find(session); open != m_sessions.end())
        (void)open->second->changeTree([] { return Result<void>(); });
}

Checkpoints *Engine::checkpoints(SessionId session) const {
    const auto open = m_sessions.find(session);
    return open == m_sessions.end() ? nullptr : &open->second->checkpoints();
}

std::optional<Setup> Engine::waitingSetup(SessionId session) const {
    const auto open = m_sessions.find(session);
    return open == m_sessions.end() ? std::nullopt : open->second->waitingSetup();
}

Result<void> Engine::reloadSettings() {
    return loadSettings(m_home, m_overrides).map([&](const Settings &settings) {
        m_settings = settings;
        for (const auto &[id, session] : m_sessions)
            session->reloadSettings();
    });
}

Result<void> Engine::overrideSettings(const QStringList &overrides) {
    m_overrides = overrides;
    return reloadSettings();
}

Result<OpenSession *> Engine::sessionFor(SessionId session) {
    if (const auto open = m_sessions.find(session); open != m_sessions.end())
        return open->second.get();
    return m_store.sessions().find(session).and_then([&](const SessionInfo &info) {
        auto opened = std::make_unique<OpenSession>(
            Services{m_home, m_settings, m_store, *m_servers, *m_mcpServers, *m_bookkeeper}, info);
        return opened->load().map([&] {
            connect(opened.get(), &OpenSession::happened, this,
                    [this, session](const event::Event &event) { emit happened(session, event); });
            return m_sessions.emplace(session, std::move(opened)).first->second.get();
        });
    });
}

} // namespace coppice
