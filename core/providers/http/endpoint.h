#pragma once

#include "net/http_call.h"
#include "providers/request.h"

namespace coppice {

// Where a server can be reached right now, and with what key. It is never stored.
struct Endpoint {
    QString baseUrl;
    QByteArray key;

    // `path` is relative to the base URL. The model's service and wire format choose the headers.
    HttpRequest request(const Model &model, const QString &path) const;
    // Fills in the reply's error for a response that is of no use, with the key blanked out.
    void explain(const HttpResponse &response, const Model &model, Reply &reply) const;
    QString withoutKey(QString text) const;
};

using EndpointHandler = std::function<void(const Result<Endpoint> &)>;

} // namespace coppice
