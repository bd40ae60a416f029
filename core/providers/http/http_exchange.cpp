#include "providers/http/http_exchange.h"

#include "providers/services.h"

#include <QDateTime>

namespace coppice {

HttpExchange::HttpExchange(const Request &request, Review review, QObject *parent)
    : Exchange(parent),
      m_reader(request),
      m_review(std::move(review)),
      m_timings{.startedAt = QDateTime::currentMSecsSinceEpoch()} {
    m_clock.start();
}

HttpExchange::~HttpExchange() {
    if (m_call && !m_reported)
        emit abandoned();
}

void HttpExchange::start(QNetworkAccessManager &network, const Result<Endpoint> &endpoint,
                         std::chrono::milliseconds patience) {
    if (m_reported)
        return;
    if (!endpoint) {
        QTimer::singleShot(0, this, [this, error = endpoint.error()] { report({.error = error}); });
        return;
    }
    m_endpoint = *endpoint;
    const Setup &setup = m_reader.request().prompt.setup;
    HttpRequest request = m_endpoint.request(setup.model, wireFormatOf(setup.model).path);
    request.body = requestBody(m_reader.request());
    request.patience = patience;
    request.streams = true;
    // llama-server offers to keep the connection and then drops it, which fails a request that follows at once. Without
    // TLS a new one costs next to nothing.
    if (request.url.scheme() == u"http")
        request.headers["connection"] = "close";
    if (const QByteArray &header = serviceNamed(setup.model.service).affinityHeader; !header.isEmpty())
        request.headers[header] = QUrl::toPercentEncoding(setup.cacheKey);

    // The wait for an engine to load says nothing of how fast it reads.
    m_timings.startedAt = QDateTime::currentMSecsSinceEpoch();
    m_clock.start();
    m_call = new HttpCall(network, request, this);
    connect(m_call, &HttpCall::received, this, &HttpExchange::read);
    connect(m_call, &HttpCall::finished, this, &HttpExchange::end);
}

void HttpExchange::cancel() {
    if (m_call && !m_reported)
        emit abandoned();
    Reply reply = m_reader.partial();
    reply.error = Error{ErrorCode::Cancelled, u"Stopped."_s};
    reply.accepted = m_call != nullptr;
    report(std::move(reply));
}

void HttpExchange::read(const QByteArray &bytes) {
    m_reader.feed(bytes);
    // A handler may cancel or destroy the exchange.
    const auto goesOn = [alive = QPointer(this)] { return alive && !alive->m_reported; };
    if (const auto progress = m_reader.takeProgress())
        emit prefilling(*progress);
    if (!goesOn())
        return;
    for (const Delta &delta : m_reader.takeDeltas()) {
        m_timings.firstToken = m_timings.firstToken.value_or(elapsed());
        emit streamed(delta);
        if (!goesOn())
            return;
    }
    if (!m_reader.isDone())
        return;
    if (m_reader.hasEnded())
        m_call->letFinish();
    report(m_reader.finish());
}

void HttpExchange::end(const HttpResponse &response) {
    const bool began = response.status / 100 == 2;
    if (began && response.fault != HttpResponse::Fault::Silence) {
        report(m_reader.finish());
        return;
    }
    Reply reply = m_reader.partial();
    reply.accepted = response.fault == HttpResponse::Fault::Silence || response.fault == HttpResponse::Fault::Cut;
    m_endpoint.explain(response, m_reader.request().prompt.setup.model, reply);
    report(std::move(reply));
}

void HttpExchange::report(Reply reply) {
    if (std::exchange(m_reported, true))
        return;
    if (m_call)
        m_call->abort();
    reply.timings = m_timings;
    reply.timings.total = elapsed();

    const QPointer alive(this);
    if (reply.error) {
        reply.error->message = m_endpoint.withoutKey(reply.error->message);
    } else {
        reply.timings.firstToken = m_timings.firstToken.value_or(reply.timings.total);
        for (const QString &warning : m_review(m_reader.request(), reply))
            if (alive)
                emit warned(warning);
    }
    if (alive)
        emit finished(reply);
}

} // namespace coppice
