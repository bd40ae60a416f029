#pragma once

#include "providers/servers/inspection.h"
#include "providers/servers/key_ring.h"
#include "providers/servers/server_report.h"

#include <QFuture>

namespace coppice {

class LocalEngine;

// Knows which servers there are, how each is reached, and what each one has.
class ServerDirectory : public QObject {
    Q_OBJECT

public:
    // All must outlive the directory.
    ServerDirectory(const Settings &settings, QNetworkAccessManager &network, LocalEngine &engine, QObject *parent);

    KeyRing &keys() { return m_keys; }
    // Calls `use` at once, unless the keychain must be asked or the built-in engine must load.
    void reach(const Server &server, QObject *context, const EndpointHandler &use);

    // A `key` that is given is tried in place of the server's own. The built-in engine is not started.
    QFuture<ServerReport> inspect(const Server &server, const QString &key = {});
    // The servers of the settings, each asked for its models.
    QFuture<QList<ServerReport>> inspectChosen();
    // What the settings do not list yet: servers on this computer, with their models, and hosted services whose key
    // is in the environment. Those are not contacted.
    QFuture<QList<ServerReport>> discover();

    QFuture<Result<Model>> complete(Model wanted);
    // For an id that the user typed while `present` is in use. Ids such as "openai/gpt-oss-20b" begin like a service;
    // one that the settings do not list is contacted only if `present` has no such model.
    QFuture<Result<Model>> completeTyped(const Model &wanted, const Server &present);

private:
    void list(const Server &server, const QString &key, const Inspection::Report &report);
    QFuture<QList<ServerReport>> gathered(QList<QFuture<ServerReport>> futures);
    QFuture<Result<Model>> completeAt(Server server, const Model &wanted);
    Result<Server> serverFor(Model &wanted) const;

    const Settings &m_settings;
    QNetworkAccessManager &m_network;
    LocalEngine &m_engine;
    KeyRing m_keys{this};
};

} // namespace coppice
