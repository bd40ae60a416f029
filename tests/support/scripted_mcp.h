#pragma once

#include "support/scripted_server.h"

#include <QJsonArray>

namespace coppice::test {

// An MCP server with a handshake and sessions, over streamable HTTP. A call is answered with its tool's name.
class ScriptedMcp {
public:
    explicit ScriptedMcp(const QStringList &toolNames = {}) {
        for (const QString &name : toolNames)
            tools += QJsonObject{{"name", name}, {"description", "Does " + name}, {"inputSchema", QJsonObject()}};
        http.setHandler([this](const ReceivedRequest &request) { return replyTo(request); });
    }

    QString url() const { return http.origin() + "/mcp"; }

    QList<ReceivedRequest> requests(const QString &method) const {
        QList<ReceivedRequest> found = http.requests();
        found.removeIf([&](const ReceivedRequest &request) { return request.json().value("method") != method; });
        return found;
    }

    ScriptedReply answer(const ReceivedRequest &request, const QJsonObject &result) const {
        return ScriptedReply::json({{"jsonrpc", "2.0"}, {"id", request.json().value("id")}, {"result", result}}, 200,
                                   {"Mcp-Session-Id: " + session});
    }

    static QJsonObject saying(const QString &text) {
        return {{"content", QJsonArray{QJsonObject{{"type", "text"}, {"text", text}}}}};
    }

    QJsonArray tools;
    QByteArray session = "first";
    QMap<QString, ScriptedServer::Handler> script; // by method, in place of the usual answer
    QString holds;                                 // the method whose answers wait for http.release()
    ScriptedServer http;

private:
    ScriptedReply replyTo(const ReceivedRequest &request) const {
        const QString method = request.json().value("method").toString();
        if (method != "initialize" && request.headers.value("mcp-session-id") != session)
            return ScriptedReply::error(request.headers.contains("mcp-session-id") ? 404 : 400, "No such session");
        const ScriptedReply reply = script.contains(method) ? script[method](request) : usualReply(method, request);
        return !method.isEmpty() && method == holds ? reply.heldAt() : reply;
    }

    ScriptedReply usualReply(const QString &method, const ReceivedRequest &request) const {
        if (method == "initialize")
            return answer(request,
                          {{"protocolVersion", "2025-06-18"}, {"capabilities", QJsonObject{{"tools", QJsonObject()}}}});
        if (method == "tools/list")
            return answer(request, {{"tools", tools}});
        if (method == "tools/call")
            return answer(request, saying("Did " + request.json().value("params")["name"].toString()));
        return ScriptedReply::http(202, "text/plain", {});
    }
};

} // namespace coppice::test
