#include "support/scripted_server.h"

#include <QJsonDocument>
#include <QTcpSocket>
#include <QTimer>

namespace coppice::test {

// Reads one request and plays one reply.
class ScriptedServer::Connection : public QObject {
public:
    Connection(QTcpSocket *socket, ScriptedServer &server) : QObject(&server), m_socket(socket), m_server(server) {
        m_server.m_connections += this;
        socket->setParent(this);
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        connect(socket, &QTcpSocket::readyRead, this, &Connection::read);
        connect(socket, &QTcpSocket::disconnected, this, [this] {
            if (ReceivedRequest *request = record())
                request->abandoned = !request->answered;
            m_server.m_connections.removeOne(this);
            deleteLater();
        });
    }

    bool isHeld() const { return m_held; }

    void release(std::optional<qsizetype> number) {
        if (number && number != m_number)
            return;
        m_reply.hold.reset(); // also one that the reply has yet to reach
        if (std::exchange(m_held, false))
            play();
    }

private:
    ReceivedRequest *record() { return m_number ? &m_server.m_requests[*m_number] : nullptr; }

    void read() {
        while (!m_headIsRead && m_socket->canReadLine())
            readHeadLine(m_socket->readLine().trimmed());
        const qint64 length = m_request.headers.value("content-length").toLongLong();
        if (!m_headIsRead || m_socket->bytesAvailable() < length)
            return;
        m_request.body = m_socket->read(length);
        disconnect(m_socket, &QTcpSocket::readyRead, this, nullptr);

        const QByteArray route = m_request.path.split('?').first();
        if (m_request.method == "GET" || m_server.m_routes.contains(route)) {
            m_server.m_lookUps += m_request;
            m_reply = m_server.m_routes.value(route, ScriptedReply::error(404, u"No such path"_s));
        } else {
            m_number = m_request.number = m_server.m_requests.size();
            m_reply = m_server.replyTo(m_request);
        }
        playAfter(m_reply.delay);
    }

    void readHeadLine(const QByteArray &line) {
        if (m_request.method.isEmpty()) {
            m_request.method = line.split(' ').value(0);
            m_request.path = line.split(' ').value(1);
        } else if (const qsizetype colon = line.indexOf(':'); colon > 0) {
            m_request.headers[line.left(colon).toLower()] = line.mid(colon + 1).trimmed();
        } else {
            m_headIsRead = true;
        }
    }

    void playAfter(std::chrono::milliseconds wait) {
        QTimer::singleShot(wait, Qt::PreciseTimer, this, &Connection::play);
    }

    void play() {
        if (m_socket->state() != QAbstractSocket::ConnectedState)
            return;
        while (m_next < m_reply.pieces.size()) {
            m_held = m_reply.hold == m_next;
            if (m_held)
                return;
            m_socket->write(m_reply.pieces[m_next++]);
            if ((m_reply.trickles || m_reply.pace.count() > 0) && m_next < m_reply.pieces.size()) {
                playAfter(m_reply.pace);
                m_socket->flush();
                return;
            }
        }
        if (ReceivedRequest *request = record())
            request->answered = true;
        m_socket->disconnectFromHost();
    }

    QTcpSocket *m_socket;
    ScriptedServer &m_server;
    ReceivedRequest m_request;
    bool m_headIsRead = false;
    std::optional<qsizetype> m_number;
    ScriptedReply m_reply;
    qsizetype m_next = 0;
    bool m_held = false;
};

QJsonObject ReceivedRequest::json() const {
    return QJsonDocument::fromJson(body).object();
}

ScriptedServer::ScriptedServer(qint64 contextWindow, QObject *parent)
    : QObject(parent), m_contextWindow(contextWindow) {
    if (!m_listener.listen(QHostAddress::LocalHost))
        qFatal("The scripted server cannot listen: %s", qUtf8Printable(m_listener.errorString()));
    serve("/v1/models", modelList({model().id}, contextWindow));
    connect(&m_listener, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket *socket = m_listener.nextPendingConnection())
            new Connection(socket, *this);
    });
}

ScriptedServer::~ScriptedServer() {
    qDeleteAll(std::exchange(m_connections, {}));
}

QString ScriptedServer::origin() const {
    return u"http://127.0.0.1:%1"_s.arg(m_listener.serverPort());
}

Model ScriptedServer::model() const {
    return {.id = u"scripted"_s,
            .service = u"custom"_s,
            .baseUrl = baseUrl(),
            .api = u"openai-completions"_s,
            .contextWindow = m_contextWindow,
            .maxOutput = m_contextWindow / 4};
}

qsizetype ScriptedServer::heldCount() const {
    return std::ranges::count_if(m_connections, &Connection::isHeld);
}

void ScriptedServer::release(std::optional<qsizetype> number) {
    const QList<Connection *> open = m_connections; // one that ends leaves the list
    for (Connection *connection : open)
        connection->release(number);
}

ScriptedReply ScriptedServer::replyTo(const ReceivedRequest &request) {
    m_requests += request;
    emit received(request);
    if (!m_queue.isEmpty())
        return m_queue.takeFirst();
    return m_handler ? m_handler(request) : ScriptedReply::error(400, u"The script has no reply left."_s);
}

} // namespace coppice::test
