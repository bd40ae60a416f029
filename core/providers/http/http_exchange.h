#pragma once

#include "providers/exchange.h"
#include "providers/http/endpoint.h"
#include "providers/wire/reply_reader.h"

#include <QElapsedTimer>

namespace coppice {

// An exchange in any wire format. It waits for `start`.
class HttpExchange : public Exchange {
    Q_OBJECT

public:
    // Gives what the user should be told of a reply that succeeded.
    using Review = std::function<QStringList(const Request &, const Reply &)>;

    HttpExchange(const Request &request, Review review, QObject *parent);
    ~HttpExchange() override;

    void start(QNetworkAccessManager &network, const Result<Endpoint> &endpoint, std::chrono::milliseconds patience);
    void cancel() override;

signals:
    // It was cancelled or destroyed while the server worked on it.
    void abandoned();

private:
    void read(const QByteArray &bytes);
    void end(const HttpResponse &response);
    void report(Reply reply);
    std::chrono::milliseconds elapsed() const { return std::chrono::milliseconds(m_clock.elapsed()); }

    ReplyReader m_reader;
    Review m_review;
    Endpoint m_endpoint;
    HttpCall *m_call = nullptr;
    QElapsedTimer m_clock;
    Timings m_timings;
    bool m_reported = false;
};

} // namespace coppice
