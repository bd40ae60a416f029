#pragma once

#include "session/entry.h"

namespace coppice {

// JSON that reads back as the very same value. Raw JSON inside it is kept as a string, so its bytes survive.
QByteArray toJson(const Entry &entry);
Result<Entry> entryFromJson(const QByteArray &json);

// Without the id, parent and time, so that equal bodies are equal bytes.
QByteArray bodyToJson(const Body &body);
Result<Body> bodyFromJson(const QByteArray &json);

} // namespace coppice
