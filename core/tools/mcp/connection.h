#pragma once

#include "tools/mcp/rpc.h"

namespace coppice::mcp {

struct Launching {
    McpServerSettings server; // with its variables filled in
    QStringList hiddenVariables;
    std::chrono::milliseconds probePatience = std::chrono::seconds(3);
    std::chrono::milliseconds startPatience = std::chrono::seconds(120); // npx may have to download it first
};

// One life of a link to a server. It finds out which revision the server speaks, and hides the differences.
class Connection : public QObject {
    Q_OBJECT

public:
    explicit Connection(Launching launching);

    QString revision() const { return m_revision; }
    bool hasTools() const { return m_hasTools; }

    // Only when ready. The request's headers are sent in the revisions that have them.
    qint64 send(Request request);
    void cancel(qint64 request);
    // Fails the open requests.
    void close();

signals:
    void ready();
    void toolsChanged();
    // Once, before the open requests fail.
    void ended(const coppice::mcp::Fault &fault);

private:
    void open();
    void discover(std::chrono::milliseconds patience);
    void initialize();
    void takeUp(const QString &revision, const QJsonObject &greeting);
    void end(const Fault &fault);
    bool isStateless() const;
    HttpHeaders revisionHeader() const;

    Launching m_launching;
    std::unique_ptr<Rpc> m_rpc;
    QString m_revision;
    bool m_open = false;
    bool m_ready = false;
    bool m_hasTools = false;
    bool m_probeWentUnheard = false;
    std::optional<Fault> m_handshakeFault;
};

// `text` as a header can carry it.
QByteArray headerValue(const QString &text);

} // namespace coppice::mcp
