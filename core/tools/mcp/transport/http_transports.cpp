#include "base/text.h"
#include "tools/mcp/transport/transport.h"

#include <QJsonDocument>
#include <QNetworkAccessManager>

namespace coppice::mcp {
namespace {

using namespace std::chrono_literals;

Fault faultOf(const HttpResponse &response) {
    if (response.succeeded())
        return {Fault::Kind::Broken, u"its reply held no answer"_s};
    // Qt's own words would quote the address, in which there may be a key.
    if (response.fault == HttpResponse::Fault::Cut)
        return {Fault::Kind::Broken, u"the connection was cut"_s};
    if (response.fault != HttpResponse::Fault::None)
        return {Fault::Kind::Broken, response.cause()};

    QString text = u"it answered HTTP %1"_s.arg(response.status);
    const QJsonValue error = QJsonDocument::fromJson(response.body)[u"error"];
    if (response.status == 401 || response.status == 403)
        text += u"; put a valid token in its \"headers\", as \"Authorization\": \"Bearer …\""_s;
    else if (response.status / 100 == 3)
        text += u"; set its \"url\" to %1"_s.arg(
            QUrl::fromEncoded(response.headers["location"]).toString(QUrl::RemoveQuery | QUrl::RemoveUserInfo));
    else if (error[u"message"].isString())
        text += u", \"%1\""_s.arg(excerptOf(error[u"message"].toString().toUtf8(), 400));
    const bool noEndpoint = response.status == 404 || response.status == 405;
    return {noEndpoint ? Fault::Kind::NoEndpoint : Fault::Kind::Refused, text};
}

// 0 for a notification or an answer.
qint64 requestNumberOf(const QJsonObject &message) {
    return message.contains(u"method") ? message[u"id"].toInteger() : 0;
}

class HttpTransport : public Transport {
public:
    explicit HttpTransport(const McpServerSettings &server) : m_url(server.url) {
        for (const auto &[name, value] : server.headers.asKeyValueRange())
            m_headers[name.toLower().toUtf8()] = value.trimmed().toUtf8();
    }

    ~HttpTransport() override { qDeleteAll(findChildren<HttpCall *>(Qt::FindDirectChildrenOnly)); }

protected:
    // A POST of `message`, or without one a GET. The requests' own timers limit the waiting.
    HttpCall *start(const QUrl &url, const QJsonObject &message, HttpHeaders headers) {
        headers.insert(m_headers);
        headers["accept"] = message.isEmpty() ? "text/event-stream" : "application/json, text/event-stream";
        const QByteArray body =
            message.isEmpty() ? QByteArray() : QJsonDocument(message).toJson(QJsonDocument::Compact);
        auto *call = new HttpCall(
            *m_network, {.url = url, .body = body, .headers = headers, .patience = 24h, .streams = true}, this);
        connect(call, &HttpCall::finished, call, &QObject::deleteLater);
        return call;
    }

    const QUrl &url() const { return m_url; }
    HttpHeaders &lastingHeaders() { return m_headers; }

    // Sends a DELETE that outlives the transport.
    void sendFarewell() {
        QNetworkAccessManager *network = m_network.release();
        fetch(*network, {.url = m_url, .headers = m_headers, .patience = 2s, .deletes = true}, network,
              [network](const HttpResponse &) { network->deleteLater(); });
    }

private:
    std::unique_ptr<QNetworkAccessManager> m_network = std::make_unique<QNetworkAccessManager>();
    QUrl m_url;
    HttpHeaders m_headers;
};

class StreamableHttp : public HttpTransport {
public:
    using HttpTransport::HttpTransport;

    ~StreamableHttp() override {
        if (hasSession())
            sendFarewell();
    }

    void send(const QJsonObject &message, const HttpHeaders &headers) override {
        m_waiting += {message, headers};
        sendWaiting();
    }

    void abandon(qint64 request) override {
        m_waiting.removeIf([request](const Outgoing &one) { return requestNumberOf(one.message) == request; });
        if (HttpCall *call = m_requests.take(request)) {
            call->abort();
            call->deleteLater();
        }
    }

    void listen(const HttpHeaders &headers) override {
        lastingHeaders().insert(headers);
        readFrom(start(url(), {}, headers));
    }

private:
    struct Outgoing {
        QJsonObject message;
        HttpHeaders headers;
    };

    bool hasSession() { return lastingHeaders().contains("mcp-session-id"); }

    // Posts may overtake each other, and a server refuses what arrives before the end of the handshake.
    void sendWaiting() {
        while (!m_endingHandshake && !m_waiting.isEmpty()) {
            const Outgoing next = m_waiting.takeFirst();
            const qint64 request = requestNumberOf(next.message);
            m_endingHandshake = next.message[u"method"] == "notifications/initialized"_L1;
            HttpCall *call = start(url(), next.message, next.headers);
            m_requests[request] = call;
            readFrom(call);
            connect(call, &HttpCall::finished, this,
                    [this, request](const HttpResponse &response) { end(request, response); });
        }
    }

    void readFrom(HttpCall *call) {
        struct Reading {
            EventSplitter events{false};
            QByteArray plain;
        };
        const auto reading = std::make_shared<Reading>();
        const auto deliverAll = [this](const QList<EventSplitter::Event> &events) {
            for (const EventSplitter::Event &event : events)
                deliver(event.data);
        };
        connect(call, &HttpCall::received, this, [this, call, reading, deliverAll](const QByteArray &bytes) {
            if (const QByteArray session = call->header("mcp-session-id"); !session.isEmpty())
                lastingHeaders()["mcp-session-id"] = session;
            if (call->header("content-type").toLower().startsWith("text/event-stream"))
                deliverAll(reading->events.feed(bytes));
            else
                reading->plain += bytes;
            refuseIfEndless(reading->plain.size() + reading->events.heldBytes());
        });
        connect(call, &HttpCall::finished, this, [this, reading, deliverAll] {
            deliverAll(reading->events.finish());
            deliver(reading->plain);
        });
    }

    void end(qint64 request, const HttpResponse &response) {
        m_requests.remove(request);
        if (request == 0) {
            m_endingHandshake = false;
            sendWaiting();
        } else if (hasSession() && (response.status == 404 || response.status == 400)) { // many say 400 for it
            emit lost(request, {Fault::Kind::Forgotten, faultOf(response).text});
        } else {
            emit lost(request, faultOf(response));
        }
    }

    QList<Outgoing> m_waiting;
    bool m_endingHandshake = false;
    QHash<qint64, HttpCall *> m_requests;
};

class EventStream : public HttpTransport {
public:
    explicit EventStream(const McpServerSettings &server) : HttpTransport(server) {
        HttpCall *stream = start(url(), {}, {});
        connect(stream, &HttpCall::received, this, &EventStream::read);
        connect(stream, &HttpCall::finished, this,
                [this](const HttpResponse &response) { emit closed({Fault::Kind::Broken, faultOf(response).text}); });
    }

    void send(const QJsonObject &message, const HttpHeaders &) override {
        m_waiting += message;
        sendNext();
    }

private:
    void read(const QByteArray &bytes) {
        for (const EventSplitter::Event &event : m_events.feed(bytes)) {
            if (event.name == "endpoint")
                postTo(url().resolved(QUrl::fromEncoded(event.data)));
            else
                deliver(event.data);
        }
        refuseIfEndless(m_events.heldBytes());
    }

    void postTo(const QUrl &endpoint) {
        const auto origin = [](const QUrl &url) {
            return std::tuple(url.scheme(), url.host(), url.port(url.scheme() == u"https" ? 443 : 80));
        };
        if (origin(endpoint) != origin(url())) {
            emit closed({Fault::Kind::Broken, u"it wants its messages, and so its headers, sent to another server"_s});
            return;
        }
        m_endpoint = endpoint;
        sendNext();
    }

    // One at a time, to keep their order.
    void sendNext() {
        if (m_posting || m_endpoint.isEmpty() || m_waiting.isEmpty())
            return;
        m_posting = true;
        const QJsonObject message = m_waiting.takeFirst();
        connect(start(m_endpoint, message, {}), &HttpCall::finished, this,
                [this, request = requestNumberOf(message)](const HttpResponse &response) {
                    m_posting = false;
                    if (!response.succeeded())
                        emit lost(request, faultOf(response));
                    sendNext();
                });
    }

    EventSplitter m_events{false};
    QUrl m_endpoint;
    QList<QJsonObject> m_waiting;
    bool m_posting = false;
};

} // namespace

std::unique_ptr<Transport> openStreamableHttp(const McpServerSettings &server) {
    return std::make_unique<StreamableHttp>(server);
}

std::unique_ptr<Transport> openEventStream(const McpServerSettings &server) {
    return std::make_unique<EventStream>(server);
}

} // namespace coppice::mcp
