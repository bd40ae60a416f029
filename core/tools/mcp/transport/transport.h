#pragma once

#include "base/result.h"
#include "base/text.h"
#include "net/event_splitter.h"
#include "net/http_call.h"
#include "settings/mcp_settings.h"

#include <QJsonObject>

namespace coppice::mcp {

// Why a request has no result.
struct Fault {
    enum class Kind : quint8 {
        Refused,    // the server answered with an error
        Silent,     // for too long
        Broken,     // it cannot be reached, or has ended
        Forgotten,  // it no longer knows the session, and did nothing
        NoEndpoint, // its address takes no POST
    };

    Kind kind = Kind::Broken;
    QString text; // part of a sentence, such as "it ended with status 1"
};

// Carries JSON-RPC messages to one server and back. It reports only from the event loop.
class Transport : public QObject {
    Q_OBJECT

public:
    // `headers` are for HTTP.
    virtual void send(const QJsonObject &message, const HttpHeaders &headers) = 0;
    // Closes the request's own stream, if it has one.
    virtual void abandon(qint64 /*request*/) {}
    // Opens the way for messages that answer no request, unless it is always open.
    virtual void listen(const HttpHeaders & /*headers*/) {}

signals:
    void received(const QJsonObject &message);
    // If the request is still unanswered, it will stay so.
    void lost(qint64 request, const coppice::mcp::Fault &fault);
    // Nothing more can be sent.
    void closed(const coppice::mcp::Fault &fault);

protected:
    // Reports the message, or each of a batch. False if `json` is neither.
    bool deliver(const QByteArray &json);
    // Closes the transport if a message has grown past all reason.
    void refuseIfEndless(qsizetype bytes);
};

// `server` has its variables filled in.
std::unique_ptr<Transport> startProcess(const McpServerSettings &server, const QStringList &hiddenVariables);
std::unique_ptr<Transport> openStreamableHttp(const McpServerSettings &server);
// The transport of revision 2024-11-05: all answers come on one stream.
std::unique_ptr<Transport> openEventStream(const McpServerSettings &server);

} // namespace coppice::mcp
