#pragma once

#include <QElapsedTimer>
#include <QHash>
#include <QObject>
#include <QPointer>
#include <QTimer>
#include <QUrl>

#include <chrono>
#include <functional>

class QNetworkAccessManager;
class QNetworkReply;

namespace coppice {

using HttpHeaders = QHash<QByteArray, QByteArray>; // by lower-case name

struct HttpRequest {
    QUrl url;
    QByteArray body; // JSON to POST; empty for a GET
    HttpHeaders headers;
    std::chrono::milliseconds patience = std::chrono::seconds(10); // with silence
    bool streams = false;          // hands over a successful body as it comes, and keeps none of it
    bool followsRedirects = false; // which would carry a key to another host
    bool deletes = false;          // a DELETE in place of the GET
};

struct HttpResponse {
    enum class Fault : quint8 { None, Unreachable, Untrusted, Cut, Silence };

    int status = 0;
    HttpHeaders headers;
    QByteArray body;
    Fault fault = Fault::None;
    QString faultText;

    bool succeeded() const { return fault == Fault::None && status / 100 == 2; }
    // Why it failed, as part of a sentence.
    QString cause() const;
};

// One request, sent once. It reports `finished` once, from the event loop. Destroying it closes the connection and
// reports nothing.
class HttpCall : public QObject {
    Q_OBJECT

public:
    HttpCall(QNetworkAccessManager &network, const HttpRequest &request, QObject *parent);
    ~HttpCall() override;

    int status() const;
    // Of the response, while it is being received.
    QByteArray header(const QByteArray &name) const;
    // Both end all reports. `letFinish` gives the response a moment to end, so that its connection can be reused.
    void abort();
    void letFinish();

signals:
    void received(const QByteArray &bytes);
    void finished(const coppice::HttpResponse &response);

private:
    void read();
    void checkSilence();
    void end(HttpResponse::Fault fault);
    QNetworkReply *detach();

    QPointer<QNetworkReply> m_reply;
    std::chrono::milliseconds m_patience;
    QElapsedTimer m_quiet; // far cheaper to restart for each piece of a stream than the timer
    QTimer m_silence{this};
    bool m_streams;
    QByteArray m_body;
};

// Calls `use` with the whole response, unless `context` dies first.
void fetch(QNetworkAccessManager &network, const HttpRequest &request, QObject *context,
           std::function<void(const HttpResponse &)> use);

} // namespace coppice
