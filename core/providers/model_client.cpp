#include "providers/model_client.h"

#include "base/futures.h"
#include "providers/http/http_exchange.h"
#include "providers/http/idle_slots.h"
#include "providers/local/local_engine.h"
#include "providers/reply_review.h"
#include "providers/servers/server_directory.h"

#include <QNetworkAccessManager>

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
    if (serviceNamed(model.service).isSlowToFreeSlots)
        connect(exchange, &HttpExchange::abandoned, this, [this, url = model.baseUrl] { m_windingDown += url; });
    const Server server = serverOf(m_settings, model);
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

} // namespace coppice
