#include "promises.h"

#include "providers/wire/wire_format.h"
#include "session/entry_json.h"

#include <QJsonDocument>

namespace coppice::fuzz {

void require(bool holds, const char *promise) {
    if (!holds)
        qFatal("This does not hold: %s", promise);
}

void requireStorable(const Body &body) {
    require(bodyFromJson(bodyToJson(body)) == body, "an entry reads back as it was written");
}

void requireSendable(const Context &context, const QString &api) {
    Request request{.prompt = context.prompt(), .maxOutput = 100};
    request.prompt.setup.model.api = api;
    require(QJsonDocument::fromJson(requestBody(request)).isObject(), "the next request is JSON");
}

QByteArrayList piecesOf(const QByteArray &bytes) {
    const qsizetype length = 1 + bytes.size() % 97;
    QByteArrayList pieces;
    for (qsizetype at = 0; at < bytes.size(); at += length)
        pieces += bytes.mid(at, length);
    return pieces;
}

} // namespace coppice::fuzz
