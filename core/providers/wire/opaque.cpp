#include "providers/wire/opaque.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <simdjson.h>

namespace coppice {

RawJson opaqueData(QByteArrayView name, const QJsonValue &value) {
    return {QJsonDocument(QJsonObject{{QString::fromUtf8(name), value}}).toJson(QJsonDocument::Compact)};
}

std::optional<RawJson> opaqueMember(const RawJson &opaque, QByteArrayView name) {
    if (opaque.bytes.isEmpty())
        return {};
    const QByteArray opening = "{\"" + name.toByteArray() + "\":";
    if (!opaque.bytes.startsWith(opening) || !opaque.bytes.endsWith('}'))
        return {};
    return RawJson{opaque.bytes.sliced(opening.size()).chopped(1)};
}

QByteArray rawJsonAt(const QByteArray &json, const QByteArray &pointer) {
    simdjson::ondemand::parser parser;
    const simdjson::padded_string padded(json.constData(), json.size());
    simdjson::ondemand::document document;
    std::string_view raw;
    if (parser.iterate(padded).get(document) != simdjson::SUCCESS ||
        simdjson::to_json_string(document.at_pointer(pointer.toStdString())).get(raw) != simdjson::SUCCESS)
        return {};
    return {raw.data(), static_cast<qsizetype>(raw.size())};
}

} // namespace coppice
