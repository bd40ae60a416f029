#include "providers/model_client.h"

#include "base/futures.h"
#include "providers/http/http_exchange.h"
#include "providers/http/idle_slots.h"
#include "providers/local/local_engine.h"
#include "providers/reply_review.h"
#include "providers/servers/pending.h"
#include "providers/servers/server_directory.h"
#include "providers/wire/model_quirks.h"
#include "providers/wire/server_errors.h"

#include <QNetworkAccessManager>
#include <QRandomGenerator>

namespace coppice {

using namespace std::chrono_literals;

// The parts are children, so that they follow the client to its thread, and members, so that they die in order.
ModelClient::ModelClient(const Home &home, const Settings &settings, QObject *parent)
    : QObject(parent),
      m_home(home),
      m_settings(settings),
      m_network(std::make_unique<QNetworkAccessManager>(this)),
      m_engine(std::make_unique<LocalEngine>(home, settings, *m_network, this)),
      m_servers(std::make_unique<ServerDirectory>(settings, *m_network, *m_engine, this)),
      m_review(std::make_shared<ReplyReview>()) {}

ModelClient::~ModelClient() = default;

Exchange *ModelClient::send(const Request &request, QObject *parent) {
    auto *exchange = new HttpExchange(request, std::bind_front(&ReplyReview::warningsFor, m_review), parent);
    const auto start = [this, exchange](const Result<Endpoint> &endpoint) {
        exchange->start(*m_network, endpoint, std::chrono::milliseconds(qRound64(m_settings.timeoutSeconds * 1000)));
    };
    const Model &model = request.prompt.setup.model;
    if (model.baseUrl == managedBaseUrl && model.id != m_engine->modelId()) {
        start(failure(ErrorCode::UnknownModel,
                      u"The built-in engine now runs %1, not %2. Switch this session's model."_s.arg(
                          m_engine->modelId(), model.id)));
        return exchange;
    }
    Server server = serverAt(m_settings, model.baseUrl);
    server.baseUrl = model.baseUrl;
    server.service = model.service;
    if (model.service == u"llama.cpp")
        connect(exchange, &HttpExchange::abandoned, this, [this, url = model.baseUrl] { m_windingDown += url; });
    m_servers->reach(server, exchange, [this, exchange, start](const Result<Endpoint> &endpoint) {
        if (endpoint && m_windingDown.remove(endpoint->baseUrl))
            whenSlotsAreIdle(*m_network, *endpoint, QDeadlineTimer(5s), exchange, std::bind_front(start, endpoint));
        else
            start(endpoint);
    });
    return exchange;
}

void ModelClient::useKey(const QString &baseUrl, const QString &key) {
    m_servers->keys().remember(baseUrl, key);
}

QFuture<Result<QList<Model>>> ModelClient::listModels(const QString &baseUrl) {
    const Pending<Result<QList<Model>>> pending;
    if (const Result<QString> address = baseUrlFrom(baseUrl); !address)
        pending.fulfil(failure(address.error()));
    else
        whenReady(m_servers->inspect(serverAt(m_settings, *address)), this, [pending](const ServerReport &report) {
            pending.fulfil(report.error ? failure(*report.error) : Result<QList<Model>>(report.models));
        });
    return pending.future();
}

QFuture<Result<Model>> ModelClient::complete(const Model &wanted) {
    return m_servers->complete(wanted);
}

QFuture<Result<qsizetype>> ModelClient::refreshCatalogue() {
    const Pending<Result<qsizetype>> pending;
    const HttpRequest request{.url = QUrl(m_settings.catalogueUrl), .patience = 30s, .followsRedirects = true};
    fetch(*m_network, request, m_servers.get(), [this, pending](const HttpResponse &response) {
        if (response.succeeded())
            pending.fulfil(Catalogue::update(m_home, response.body));
        else
            pending.fulfil(failure(ErrorCode::Unreachable, u"Cannot fetch %1: %2. The prices are unchanged."_s.arg(
                                                               m_settings.catalogueUrl, response.cause())));
    });
    return pending.future();
}

CacheTraits knownCacheTraits(const Setup &setup) {
    const Model &model = setup.model;
    const Service &service = serviceNamed(model.service);
    CacheTraits traits = service.cache;
    if (model.api == api::messages || model.api == api::responses)
        traits.resumesReplies = false;
    if (service.place == Service::Place::Local || service.id == u"custom")
        return traits;

    const ModelQuirks quirks = quirksOf(model);
    const bool isLong = setup.generation.longCache;
    if (quirks.isClaude)
        traits.lifetime = isLong ? 1h : 5min;
    else if (quirks.takesCacheOptions)
        traits.lifetime = isLong && service.id == u"openai" && model.api == api::responses ? 12h : 30min;
    else if (quirks.takesRetention && isLong && service.id == u"openai")
        traits.lifetime = 30min; // which is how long "24h" usually lasts
    return traits;
}

std::optional<std::chrono::milliseconds> retryDelay(const Reply &failed, int attempts) {
    // A server that is not there at all seldom appears, and the user is waiting to be told.
    const int mostAttempts = failed.error && failed.error->code == ErrorCode::Unreachable ? 3 : 8;
    if (!failed.retryable || attempts >= mostAttempts || (failed.retryAfter && *failed.retryAfter > longestRetryWait))
        return {};
    if (failed.retryAfter)
        return failed.retryAfter;
    const int full = 500 << std::clamp(attempts - 1, 0, 4);
    return std::chrono::milliseconds(full - QRandomGenerator::global()->bounded(full / 4));
}

} // namespace coppice
