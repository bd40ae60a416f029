#pragma once

#include "base/text.h"

namespace coppice {

// As toValidUtf8(), for JSON, in which an escape can also name half of a surrogate pair.
Utf8 toValidJson(const QByteArray &bytes);

} // namespace coppice
