#pragma once

#include "session/setup.h"
#include "support/scripted_answer.h"

#include <QMap>
#include <QTcpServer>

#include <functional>

namespace coppice::test {

struct ReceivedRequest {
    qsizetype number = 0; // its place in ScriptedServer::requests
    QByteArray method;
    QByteArray path;                      // with the query
    QMap<QByteArray, QByteArray> headers; // by lower-case name
    QByteArray body;
    bool answered = false;  // the whole reply was written
    bool abandoned = false; // the client hung up before that

    QJsonObject json() const;
};

// A model server on a free loopback port that does exactly as told. It needs its thread's event loop to run.
//
// A path given to `serve` always gets that reply, and any other GET a 404. Every other request is a model request: it
// gets the next queued reply, or else the handler's, or else a 400.
class ScriptedServer : public QObject {
    Q_OBJECT

public:
    using Handler = std::function<ScriptedReply(const ReceivedRequest &)>;

    // At first it lists one model, "scripted", with that window.
    explicit ScriptedServer(qint64 contextWindow = 8192, QObject *parent = nullptr);
    ~ScriptedServer() override;

    QString origin() const;
    QString baseUrl() const { return origin() + u"/v1"_s; }
    // The listed model, complete.
    Model model() const;

    void enqueue(const ScriptedReply &reply) { m_queue += reply; }
    void setHandler(Handler handler) { m_handler = std::move(handler); }
    void serve(const QByteArray &path, const ScriptedReply &reply) { m_routes[path] = reply; }

    qsizetype heldCount() const;
    // Lets every held reply go on, or only the one to request `number`.
    void release(std::optional<qsizetype> number = {});

    const QList<ReceivedRequest> &requests() const { return m_requests; }
    // All that was not a model request.
    const QList<ReceivedRequest> &lookUps() const { return m_lookUps; }

signals:
    void received(const coppice::test::ReceivedRequest &request);

private:
    class Connection;
    ScriptedReply replyTo(const ReceivedRequest &request);

    QTcpServer m_listener{this};
    qint64 m_contextWindow;
    QList<Connection *> m_connections;
    QList<ScriptedReply> m_queue;
    Handler m_handler;
    QMap<QByteArray, ScriptedReply> m_routes;
    QList<ReceivedRequest> m_requests;
    QList<ReceivedRequest> m_lookUps;
};

} // namespace coppice::test
