#pragma once

#include "providers/exchange.h"
#include "providers/services.h"
#include "settings/settings.h"

#include <QFuture>
#include <QSet>

class QNetworkAccessManager;

namespace coppice {

class LocalEngine;
class ReplyReview;
class ServerDirectory;

// The way to every model server. It lives in the engine's thread.
class ModelClient : public QObject {
    Q_OBJECT

public:
    // Both must outlive the client.
    ModelClient(const Home &home, const Settings &settings, QObject *parent = nullptr);
    ~ModelClient() override;

    // Starts one attempt, with no queue and no retry.
    Exchange *send(const Request &request, QObject *parent);

    // The key for that server and no other, until the program ends.
    void useKey(const QString &baseUrl, const QString &key);
    // Fills in what `wanted` leaves empty or zero, from the server, the settings and the catalogue. Without a base
    // URL the id may be SERVER/ID, and is by default the settings' model; ErrorCode::NotFound says that there is none.
    QFuture<Result<Model>> complete(const Model &wanted);
    // Fetches the catalogue and tells how many models it has. It holds once the settings are loaded again.
    QFuture<Result<qsizetype>> refreshCatalogue();

    ServerDirectory &servers() { return *m_servers; }
    LocalEngine &localEngine() { return *m_engine; }

private:
    const Home &m_home;
    const Settings &m_settings;
    std::unique_ptr<QNetworkAccessManager> m_network;
    std::unique_ptr<LocalEngine> m_engine;
    std::unique_ptr<ServerDirectory> m_servers;
    std::shared_ptr<ReplyReview> m_review;
    QSet<QString> m_windingDown; // base URLs of servers that may still work on an abandoned request
};

} // namespace coppice
