#include "support/llama_server.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTcpServer>
#include <QTcpSocket>

#include <csignal>
#include <sys/prctl.h>

namespace coppice::test {
namespace {

quint16 unusedPort() {
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

} // namespace

LlamaServer::~LlamaServer() {
    m_process.kill();
    m_process.waitForFinished();
}

Result<void> LlamaServer::start(const QStringList &flags) {
    m_port = unusedPort();
    m_log.open();
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardOutputFile(m_log.fileName());
    m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
    m_process.start(programPath(u"llama-server"_s),
                    QStringList{u"--model"_s, testModelPath(), u"--host"_s, u"127.0.0.1"_s, u"--port"_s,
                                QString::number(m_port), u"--offline"_s} +
                        flags);

    const QDeadlineTimer deadline(std::chrono::minutes(3));
    while (!ask("GET /health").startsWith("HTTP/1.1 200")) {
        m_process.waitForFinished(100);
        if (m_process.state() == QProcess::NotRunning || deadline.hasExpired())
            return failure(ErrorCode::Unreachable, u"llama-server did not start:\n"_s + log());
    }
    return {};
}

QString LlamaServer::baseUrl() const {
    return u"http://127.0.0.1:%1/v1"_s.arg(m_port);
}

QString LlamaServer::log() const {
    QFile file(m_log.fileName());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

qint64 LlamaServer::countTokens(const QString &text) const {
    const QByteArray reply = ask("POST /tokenize", QJsonDocument(QJsonObject{{u"content"_s, text}}).toJson());
    return QJsonDocument::fromJson(reply.mid(reply.indexOf("\r\n\r\n")))[u"tokens"].toArray().size();
}

QByteArray LlamaServer::ask(const QByteArray &methodAndPath, const QByteArray &body) const {
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, m_port);
    if (!socket.waitForConnected())
        return {};
    socket.write(methodAndPath + " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\nContent-Length: " +
                 QByteArray::number(body.size()) + "\r\n\r\n" + body);
    socket.waitForDisconnected();
    return socket.readAll();
}

} // namespace coppice::test
