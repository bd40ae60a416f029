#include "net/http_call.h"

#include "base/text.h"
#include "net/no_delay.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>

#include <cstring>

namespace coppice {
namespace {

constexpr qsizetype longestKeptBody = 64'000'000;
constexpr qsizetype largestSingleWrite = 16'384; // Qt sends a longer body in pieces

// Qt silently repeats a POST whose connection drops, unless it cannot rewind the body.
class OneWayBody : public QIODevice {
public:
    explicit OneWayBody(QByteArray bytes) : m_bytes(std::move(bytes)) { QIODevice::open(ReadOnly | Unbuffered); }

    bool isSequential() const override { return true; }
    qint64 bytesAvailable() const override { return m_bytes.size() - m_sent; }
    bool reset() override { return m_sent == 0; }

protected:
    qint64 readData(char *data, qint64 most) override {
        const qint64 count = std::min(most, bytesAvailable());
        std::memcpy(data, m_bytes.constData() + m_sent, count);
        m_sent += count;
        return count > 0 ? count : -1;
    }
    qint64 writeData(const char *, qint64) override { return -1; }

private:
    QByteArray m_bytes;
    qint64 m_sent = 0;
};

QNetworkReply *dispatch(QNetworkAccessManager &network, const HttpRequest &wanted) {
    QNetworkRequest request(wanted.url);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, wanted.followsRedirects
                                                                       ? QNetworkRequest::NoLessSafeRedirectPolicy
                                                                       : QNetworkRequest::ManualRedirectPolicy);
    request.setHeader(QNetworkRequest::UserAgentHeader, "Coppice");
    for (const auto &[name, value] : wanted.headers.asKeyValueRange())
        request.setRawHeader(name, value);
    if (wanted.body.isEmpty())
        return wanted.deletes ? network.deleteResource(request) : network.get(request);

    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    request.setHeader(QNetworkRequest::ContentLengthHeader, wanted.body.size());
    request.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    auto *body = new OneWayBody(wanted.body);
    QNetworkReply *reply = network.post(request, body);
    body->setParent(reply);
    return reply;
}

HttpResponse::Fault faultOf(QNetworkReply::NetworkError error, int status) {
    using Fault = HttpResponse::Fault;
    if (error == QNetworkReply::NoError || status >= 300)
        return Fault::None;
    if (error == QNetworkReply::SslHandshakeFailedError)
        return Fault::Untrusted;
    const bool wasConnected =
        status > 0 || error == QNetworkReply::RemoteHostClosedError || error == QNetworkReply::ContentReSendError;
    return wasConnected ? Fault::Cut : Fault::Unreachable;
}

} // namespace

QString HttpResponse::cause() const {
    if (fault == Fault::Silence)
        return u"the server fell silent"_s;
    return fault == Fault::None ? u"the server answered HTTP %1"_s.arg(status) : faultText;
}

HttpCall::HttpCall(QNetworkAccessManager &network, const HttpRequest &request, QObject *parent)
    : QObject(parent), m_reply(dispatch(network, request)), m_patience(request.patience), m_streams(request.streams) {
    m_quiet.start();
    m_silence.setSingleShot(true);
    m_silence.start(request.patience);
    connect(&m_silence, &QTimer::timeout, this, &HttpCall::checkSilence);
    connect(m_reply, &QNetworkReply::uploadProgress, this, [this] { m_quiet.start(); });
    if (request.body.size() > largestSingleWrite)
        connect(m_reply, &QNetworkReply::uploadProgress, this, sendWithoutDelay, Qt::SingleShotConnection);
    connect(m_reply, &QNetworkReply::readyRead, this, &HttpCall::read);
    connect(m_reply, &QNetworkReply::finished, this, [this] { end(faultOf(m_reply->error(), status())); });
}

HttpCall::~HttpCall() {
    abort();
}

int HttpCall::status() const {
    return m_reply ? m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt() : 0;
}

QByteArray HttpCall::header(const QByteArray &name) const {
    return m_reply ? m_reply->rawHeader(name) : QByteArray();
}

QNetworkReply *HttpCall::detach() {
    m_silence.stop();
    if (m_reply)
        m_reply->disconnect(this);
    return std::exchange(m_reply, nullptr);
}

void HttpCall::abort() {
    if (QNetworkReply *reply = detach()) {
        reply->abort();
        reply->deleteLater();
    }
}

void HttpCall::letFinish() {
    if (!m_reply || m_reply->isFinished()) {
        abort();
        return;
    }
    QNetworkReply *reply = detach();
    connect(reply, &QNetworkReply::finished, reply, &QObject::deleteLater);
    QTimer::singleShot(std::chrono::seconds(2), reply, &QNetworkReply::abort);
}

void HttpCall::checkSilence() {
    if (const auto left = m_patience - std::chrono::milliseconds(m_quiet.elapsed()); left.count() > 0)
        m_silence.start(left);
    else
        end(HttpResponse::Fault::Silence);
}

void HttpCall::read() {
    m_quiet.start();
    if (m_streams && status() / 100 == 2) {
        emit received(m_reply->readAll());
        return;
    }
    m_body += m_reply->readAll();
    if (m_body.size() > longestKeptBody)
        end(HttpResponse::Fault::Cut);
}

void HttpCall::end(HttpResponse::Fault fault) {
    if (!m_reply)
        return;
    const QString faultText = m_body.size() > longestKeptBody
                                  ? u"the answer is over %1 MB long"_s.arg(longestKeptBody / 1'000'000)
                                  : m_reply->errorString();
    HttpResponse response{.status = status(), .body = std::move(m_body), .fault = fault, .faultText = faultText};
    for (const auto &[name, value] : m_reply->rawHeaderPairs())
        response.headers[name.toLower()] = value;
    abort();
    emit finished(response);
}

void fetch(QNetworkAccessManager &network, const HttpRequest &request, QObject *context,
           std::function<void(const HttpResponse &)> use) {
    auto *call = new HttpCall(network, request, context);
    QObject::connect(call, &HttpCall::finished, context, [call, use = std::move(use)](const HttpResponse &response) {
        call->deleteLater();
        use(response);
    });
}

} // namespace coppice
