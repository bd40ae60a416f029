#include "base/valid_json.h"

#include <QRegularExpression>

namespace coppice {

Utf8 toValidJson(const QByteArray &bytes) {
    static const QRegularExpression halfPair(
        uR"((?:\\\\|\\u(?i:d[89ab])..\\u(?i:d[c-f])..)(*SKIP)(*FAIL)|\\u(?i:d[89a-f][[:xdigit:]]{2}))"_s);
    if (!bytes.contains("\\ud") && !bytes.contains("\\uD"))
        return toValidUtf8(bytes);
    return QString::fromUtf8(bytes).replace(halfPair, u"\uFFFD"_s).toUtf8();
}

} // namespace coppice
