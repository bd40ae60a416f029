#include "tools/mcp/rpc.h"

#include "base/text.h"

namespace coppice::mcp {
namespace {

QJsonObject envelope(QJsonObject members) {
    members[u"jsonrpc"] = u"2.0"_s;
    return members;
}

} // namespace

Rpc::Rpc(std::unique_ptr<Transport> transport) : m_transport(std::move(transport)) {
    connect(m_transport.get(), &Transport::received, this, &Rpc::receive);
    connect(m_transport.get(), &Transport::lost, this, &Rpc::lose);
    connect(m_transport.get(), &Transport::closed, this, &Rpc::close);
}

qint64 Rpc::send(const Request &request) {
    const qint64 id = ++m_lastId;
    auto *silence = new QTimer(this);
    connect(silence, &QTimer::timeout, this, [this, id, seconds = request.patience.count() / 1000.0] {
        m_transport->abandon(id);
        settle(id, tl::unexpected(Fault{Fault::Kind::Silent, u"it said nothing for %1 seconds"_s.arg(seconds)}));
    });
    if (request.patience.count() > 0)
        silence->start(request.patience);
    m_open[id] = {request, silence};

    QJsonObject params = request.params;
    if (request.progressed) {
        QJsonObject meta = params.value(u"_meta").toObject();
        meta[u"progressToken"] = id;
        params[u"_meta"] = meta;
    }
    m_transport->send(envelope({{u"id"_s, id}, {u"method"_s, request.method}, {u"params"_s, params}}), request.headers);
    return id;
}

void Rpc::notify(const QString &method, const QJsonObject &params, const HttpHeaders &headers) {
    m_transport->send(envelope({{u"method"_s, method}, {u"params"_s, params}}), headers);
}

void Rpc::forget(qint64 request) {
    m_transport->abandon(request);
    take(request);
}

void Rpc::close(const Fault &fault) {
    m_transport->disconnect(this);
    emit closed(fault);
    while (!m_open.empty())
        settle(m_open.begin()->first,
               tl::unexpected(Fault{Fault::Kind::Broken, fault.text})); // it may have acted on them
}

void Rpc::lose(qint64 request, const Fault &fault) {
    const std::optional<Request> open = take(request);
    if (fault.kind == Fault::Kind::Forgotten)
        close(fault);
    if (open)
        open->answered(tl::unexpected(fault));
}

void Rpc::receive(const QJsonObject &message) {
    const QString method = message[u"method"].toString();
    const QJsonObject error = message[u"error"].toObject();
    const qint64 id = message[u"id"].toVariant().toLongLong();
    if (method.isEmpty() && error.isEmpty()) {
        settle(id, message[u"result"].toObject());
    } else if (method.isEmpty()) {
        const QString text = u"it answered \"%1\""_s.arg(excerptOf(error[u"message"].toString().toUtf8(), 2000));
        settle(id, tl::unexpected(Fault{Fault::Kind::Refused, text}));
    } else if (message.contains(u"id")) {
        answerServer(message);
    } else if (method != u"notifications/progress") {
        emit notified(method);
    } else if (const auto open = m_open.find(message[u"params"][u"progressToken"].toInteger());
               open != m_open.end() && open->second.request.progressed) {
        open->second.silence->start();
        if (m_progress.allows())
            open->second.request.progressed(message[u"params"].toObject());
    }
}

void Rpc::answerServer(const QJsonObject &request) {
    // Answers pile up if the server does not read them.
    if (!m_serverRequests.allows()) {
        close({Fault::Kind::Broken, u"it sent over %1 requests in a second"_s.arg(RateLimit::mostASecond)});
        return;
    }
    QJsonObject answer{{u"id"_s, request[u"id"]}};
    if (request[u"method"] == "ping"_L1)
        answer[u"result"] = QJsonObject();
    else
        answer[u"error"] = QJsonObject{{u"code"_s, -32601}, {u"message"_s, u"Method not found"_s}};
    m_transport->send(envelope(answer), {});
}

std::optional<Request> Rpc::take(qint64 request) {
    auto open = m_open.extract(request);
    if (!open)
        return {};
    open.mapped().silence->stop();
    open.mapped().silence->deleteLater();
    return std::move(open.mapped().request);
}

void Rpc::settle(qint64 request, const Answer &answer) {
    if (const std::optional<Request> open = take(request))
        open->answered(answer);
}

} // namespace coppice::mcp
