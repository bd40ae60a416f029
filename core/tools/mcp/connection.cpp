#include "tools/mcp/connection.h"

#include <QCoreApplication>
#include <QJsonArray>

namespace coppice::mcp {
namespace {

using Carrier = McpServerSettings::Transport;

constexpr QLatin1StringView statelessRevision("2026-07-28");

QStringList handshakeRevisions() {
    return {u"2025-11-25"_s, u"2025-06-18"_s, u"2025-03-26"_s, u"2024-11-05"_s};
}

QJsonObject clientInfo() {
    return {{u"name"_s, u"Coppice"_s}, {u"version"_s, QCoreApplication::applicationVersion()}};
}

Request stateless(Request request) {
    request.params[u"_meta"] = QJsonObject{{u"io.modelcontextprotocol/protocolVersion"_s, statelessRevision},
                                           {u"io.modelcontextprotocol/clientCapabilities"_s, QJsonObject()},
                                           {u"io.modelcontextprotocol/clientInfo"_s, clientInfo()}};
    request.headers["mcp-protocol-version"] = statelessRevision.data();
    request.headers["mcp-method"] = request.method.toUtf8();
    if (request.params.contains(u"name"))
        request.headers["mcp-name"] = headerValue(request.params.value(u"name").toString());
    return request;
}

} // namespace

QByteArray headerValue(const QString &text) {
    const QByteArray bytes = text.toUtf8();
    const bool printable = std::ranges::all_of(bytes, [](char byte) { return byte >= ' ' && byte <= '~'; });
    const bool plain = printable && bytes == bytes.trimmed() && !bytes.isEmpty() && !bytes.startsWith("=?base64?");
    return plain ? bytes : "=?base64?" + bytes.toBase64() + "?=";
}

Connection::Connection(Launching launching) : m_launching(std::move(launching)) {
    open();
    if (m_launching.server.transport == Carrier::Sse)
        initialize();
    else
        discover(m_launching.probePatience);
}

void Connection::open() {
    if (m_rpc) {
        m_rpc->disconnect();
        m_rpc.release()->deleteLater();
    }
    const McpServerSettings &server = m_launching.server;
    m_rpc = std::make_unique<Rpc>(server.transport == Carrier::Stdio ? startProcess(server, m_launching.hiddenVariables)
                                  : server.transport == Carrier::Http ? openStreamableHttp(server)
                                                                      : openEventStream(server));
    m_open = true;
    connect(m_rpc.get(), &Rpc::closed, this, [this](const Fault &fault) {
        m_open = false;
        if (m_ready)
            end(fault);
    });
    connect(m_rpc.get(), &Rpc::notified, this, [this](const QString &method) {
        if (m_ready && method == u"notifications/tools/list_changed")
            emit toolsChanged();
    });
}

void Connection::discover(std::chrono::milliseconds patience) {
    const auto answered = [this](const Answer &answer) {
        if (answer && answer->value(u"supportedVersions").toArray().contains(statelessRevision)) {
            takeUp(statelessRevision, *answer);
        } else if (m_handshakeFault) {
            end(*m_handshakeFault);
        } else {
            m_probeWentUnheard = !answer && answer.error().kind == Fault::Kind::Silent;
            if (!m_open) // some older servers end at a first message that they do not know
                open();
            initialize();
        }
    };
    m_rpc->send(stateless({.method = u"server/discover"_s, .patience = patience, .answered = answered}));
}

void Connection::initialize() {
    const auto answered = [this](const Answer &answer) {
        if (answer) {
            const QString revision = answer->value(u"protocolVersion").toString();
            if (handshakeRevisions().contains(revision))
                takeUp(revision, *answer);
            else
                end({Fault::Kind::Refused, u"it speaks revision \"%1\", which Coppice does not"_s.arg(revision)});
        } else if (m_probeWentUnheard && answer.error().kind == Fault::Kind::Refused) { // stateless, and slow to start
            m_handshakeFault = answer.error();
            discover(m_launching.startPatience);
        } else if (answer.error().kind == Fault::Kind::NoEndpoint && m_launching.server.transport == Carrier::Http) {
            m_launching.server.transport = Carrier::Sse;
            open();
            initialize();
        } else {
            end(answer.error());
        }
    };
    const QJsonObject params{{u"protocolVersion"_s, handshakeRevisions().constFirst()},
                             {u"capabilities"_s, QJsonObject()},
                             {u"clientInfo"_s, clientInfo()}};
    m_rpc->send(
        {.method = u"initialize"_s, .params = params, .patience = m_launching.startPatience, .answered = answered});
}

void Connection::takeUp(const QString &revision, const QJsonObject &greeting) {
    const QJsonValue tools = greeting[u"capabilities"][u"tools"];
    m_revision = revision;
    m_hasTools = tools.isObject();
    m_ready = true;
    if (!isStateless())
        m_rpc->notify(u"notifications/initialized"_s, {}, revisionHeader());

    const bool announcesChanges = tools[u"listChanged"].toBool();
    if (announcesChanges && isStateless())
        send({.method = u"subscriptions/listen"_s,
              .params = {{u"notifications"_s, QJsonObject{{u"toolsListChanged"_s, true}}}},
              .answered = [](const Answer &) {}});
    else if (announcesChanges)
        m_rpc->listen(revisionHeader());
    emit ready();
}

void Connection::end(const Fault &fault) {
    m_ready = false;
    emit ended(fault);
}

qint64 Connection::send(Request request) {
    if (isStateless())
        return m_rpc->send(stateless(std::move(request)));
    request.headers = revisionHeader();
    return m_rpc->send(request);
}

void Connection::cancel(qint64 request) {
    m_rpc->forget(request);
    const bool closingTheStreamSaysIt = isStateless() && m_launching.server.transport == Carrier::Http;
    if (m_ready && !closingTheStreamSaysIt)
        m_rpc->notify(u"notifications/cancelled"_s, {{u"requestId"_s, request}}, revisionHeader());
}

void Connection::close() {
    if (m_ready)
        m_rpc->close({Fault::Kind::Broken, u"it was restarted"_s});
}

bool Connection::isStateless() const {
    return m_revision == statelessRevision;
}

HttpHeaders Connection::revisionHeader() const {
    return {{"mcp-protocol-version", m_revision.toUtf8()}};
}

} // namespace coppice::mcp
