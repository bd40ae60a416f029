#include "base/json_writer.h"

#include <QLocale>

#include <cmath>

namespace coppice {
namespace {

bool needsEscape(char byte) {
    return static_cast<uchar>(byte) < 0x20 || byte == '"' || byte == '\\';
}

// Every request escapes its whole prompt, so plain text is passed over in blocks, which the compiler vectorises.
const char *firstToEscape(const char *first, const char *end) {
    constexpr qsizetype block = 16;
    for (; end - first >= block; first += block) {
        unsigned char found = 0;
        for (qsizetype at = 0; at < block; ++at)
            found |= static_cast<unsigned char>(needsEscape(first[at]));
        if (found != 0)
            break;
    }
    return std::find_if(first, end, needsEscape);
}

void appendEscape(QByteArray &out, char byte) {
    switch (byte) {
    case '\n':
        out.append("\\n", 2);
        break;
    case '\t':
        out.append("\\t", 2);
        break;
    case '\r':
        out.append("\\r", 2);
        break;
    case '"':
    case '\\':
        out.append('\\').append(byte);
        break;
    default:
        out.append("\\u00").append(QByteArray(1, byte).toHex());
    }
}

} // namespace

JsonWriter &JsonWriter::key(QByteArrayView name) {
    value(name);
    m_bytes += ':';
    m_needsComma = false;
    return *this;
}

JsonWriter &JsonWriter::value(QByteArrayView utf8) {
    token("\"");
    for (const char *plain = utf8.begin(); plain != utf8.end();) {
        const char *special = firstToEscape(plain, utf8.end());
        m_bytes.append(plain, special - plain);
        if (special == utf8.end())
            break;
        appendEscape(m_bytes, *special);
        plain = special + 1;
    }
    m_bytes += '"';
    return *this;
}

JsonWriter &JsonWriter::value(double number) {
    return std::isfinite(number) ? token(QByteArray::number(number, 'g', QLocale::FloatingPointShortest))
                                 : value(nullptr);
}

JsonWriter &JsonWriter::token(QByteArrayView bytes) {
    if (m_needsComma)
        m_bytes += ',';
    m_bytes.append(bytes);
    m_needsComma = true;
    return *this;
}

} // namespace coppice
