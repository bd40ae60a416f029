#include "base/json_writer.h"

#include <QLocale>

#include <algorithm>
#include <array>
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

// At most six bytes.
char *writeEscape(char *out, char byte) {
    constexpr QByteArrayView hex = "0123456789abcdef";
    *out++ = '\\';
    const char letter = byte == '\n' ? 'n' : byte == '\t' ? 't' : byte == '\r' ? 'r' : byte;
    if (letter >= ' ') {
        *out++ = letter;
        return out;
    }
    return std::ranges::copy(std::array{'u', '0', '0', hex[byte / 16], hex[byte % 16]}, out).out;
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
    // An append for each line would cost more than the escaping.
    constexpr qsizetype piece = 2048;
    std::array<char, 6 * piece> escaped;
    for (const char *plain = utf8.begin(); plain != utf8.end();) {
        const char *end = plain + std::min<qsizetype>(piece, utf8.end() - plain);
        char *out = escaped.data();
        while (plain != end) {
            const char *special = firstToEscape(plain, end);
            out = std::copy(plain, special, out);
            plain = special;
            if (plain != end)
                out = writeEscape(out, *plain++);
        }
        m_bytes.append(escaped.data(), out - escaped.data());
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
