#pragma once

#include "providers/cache_traits.h"
#include "providers/exchange.h"
#include "settings/settings.h"

#include <QFuture>

namespace coppice {

// The way to every model server. It lives in the engine's thread.
class ModelClient : public QObject {
    Q_OBJECT

public:
    // Both must outlive the client.
    ModelClient(const Home &home, const Settings &settings, QObject *parent = nullptr);

    // Starts one attempt, with no queue and no retry.
    Exchange *send(const Request &request, QObject *parent);

    // The models of the server at `baseUrl`, each with its service, wire format and loaded window.
    QFuture<Result<QList<Model>>> listModels(const QString &baseUrl);
    // Fills in what `wanted` leaves empty or zero, from the server, the settings and the catalogue.
    QFuture<Result<Model>> complete(const Model &wanted);
};

// What the table of services says of the model's server.
CacheTraits knownCacheTraits(const Setup &setup);

// The wait before another try, after `attempts` have failed; nothing if the request is to be given up.
std::optional<std::chrono::milliseconds> retryDelay(const Reply &failed, int attempts);

} // namespace coppice
