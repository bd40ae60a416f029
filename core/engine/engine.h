#pragma once

#include "engine/commands.h"
#include "providers/model_client.h"

namespace coppice {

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

    // The new session is not yet open.
    Result<SessionId> create(const NewSession &wanted);
    // Reports event::Opened, then the session's present state. It may be called again for a session that is open.
    Result<void> open(SessionId session);
    // Stops the session's work and gives up its lock.
    void close(SessionId session);
    void perform(SessionId session, const command::Command &command);

    const Home &home() const;
    const Settings &settings() const;
    Result<void> reloadSettings();
    const Store &store() const;
    ModelClient &models();

signals:
    void happened(coppice::SessionId session, const coppice::event::Event &event);
};

} // namespace coppice
