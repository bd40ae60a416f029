#pragma once

#include "tools/mcp/rate_limit.h"
#include "tools/mcp/transport/transport.h"

#include <map>

namespace coppice::mcp {

using Answer = tl::expected<QJsonObject, Fault>;

struct Request {
    QString method;
    QJsonObject params;
    HttpHeaders headers;
    std::chrono::milliseconds patience{}; // with silence; zero for no end
    // Called once, from the event loop, unless the request is cancelled or the connection destroyed first.
    std::function<void(const Answer &)> answered;
    std::function<void(const QJsonObject &)> progressed;
};

// Pairs requests with their answers on one transport, and answers the server's own requests.
class Rpc : public QObject {
    Q_OBJECT

public:
    explicit Rpc(std::unique_ptr<Transport> transport);

    qint64 send(const Request &request);
    void notify(const QString &method, const QJsonObject &params, const HttpHeaders &headers);
    void forget(qint64 request);
    void listen(const HttpHeaders &headers) { m_transport->listen(headers); }
    // Fails every open request, and ignores the server from then on.
    void close(const Fault &fault);

signals:
    void notified(const QString &method);
    // Comes before the open requests fail.
    void closed(const coppice::mcp::Fault &fault);

private:
    struct Open {
        Request request;
        QTimer *silence = nullptr;
    };

    void lose(qint64 request, const Fault &fault);
    void receive(const QJsonObject &message);
    void answerServer(const QJsonObject &request);
    std::optional<Request> take(qint64 request);
    void settle(qint64 request, const Answer &answer);

    std::unique_ptr<Transport> m_transport;
    std::map<qint64, Open> m_open;
    qint64 m_lastId = 0;
    RateLimit m_serverRequests;
    RateLimit m_progress;
};

} // namespace coppice::mcp
