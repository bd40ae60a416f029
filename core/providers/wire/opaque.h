#pragma once

#include "base/json_writer.h"

#include <QJsonValue>

namespace coppice {

// A block's opaque data is an object with one member, whose name only one wire format knows. So no format sends back
// what another received, even under the same model id.
RawJson opaqueData(QByteArrayView name, const QJsonValue &value);
std::optional<RawJson> opaqueMember(const RawJson &opaque, QByteArrayView name);

// The value at a JSON pointer, byte for byte; empty if there is none.
QByteArray rawJsonAt(const QByteArray &json, const QByteArray &pointer);

} // namespace coppice
