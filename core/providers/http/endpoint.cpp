#include "providers/http/endpoint.h"

#include "providers/services.h"
#include "providers/wire/server_errors.h"

namespace coppice {

HttpRequest Endpoint::request(const Model &model, const QString &path) const {
    HttpRequest request{.url = QUrl(baseUrl + u'/').resolved(QUrl(path))};
    const bool wantsKeyHeader = serviceNamed(model.service).wantsKeyHeader;
    if (wantsKeyHeader || model.api == api::messages) {
        request.headers["anthropic-version"] = "2023-06-01";
        if (!key.isEmpty())
            request.headers["x-api-key"] = key;
    }
    if (!key.isEmpty() && (!wantsKeyHeader || model.api == api::completions))
        request.headers["authorization"] = "Bearer " + key;
    return request;
}

void Endpoint::explain(const HttpResponse &response, const Model &model, Reply &reply) const {
    const auto fail = [&](ErrorCode code, const QString &sentence, bool retryable) {
        reply.error = Error{code, aboutServer(sentence, model)};
        reply.retryable = retryable;
    };
    switch (response.fault) {
    case HttpResponse::Fault::None: {
        const QByteArray body = withoutKey(QString::fromUtf8(response.body)).toUtf8();
        explainFailure({response.status, body, response.headers, response.succeeded()}, model, reply);
        break;
    }
    case HttpResponse::Fault::Unreachable:
        fail(ErrorCode::Unreachable,
             u"Cannot reach %1: "_s + response.faultText +
                 u". Check that it is running and that the base URL is right."_s,
             true);
        break;
    case HttpResponse::Fault::Untrusted:
        fail(ErrorCode::Unreachable,
             u"No secure connection to %1: "_s + response.faultText +
                 u". Check its certificate, or use http:// if it has none."_s,
             false);
        break;
    case HttpResponse::Fault::Cut:
        fail(ErrorCode::CutStream, u"%1 closed the connection before it had answered."_s, true);
        break;
    case HttpResponse::Fault::Silence:
        // Another try would only wait as long again.
        fail(ErrorCode::Timeout, u"%1 was silent for too long. If it is only slow, raise timeoutSeconds."_s, false);
        break;
    }
}

QString Endpoint::withoutKey(QString text) const {
    // A stand-in such as "none" is no secret, and may be an ordinary word of the text.
    return key.size() < 8 ? text : text.replace(QString::fromLatin1(key), u"[key]"_s);
}

} // namespace coppice
