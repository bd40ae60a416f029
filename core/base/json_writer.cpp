#include "base/json_writer.h"

#include <QLocale>

#include <array>
#include <cmath>
#include <cstring>

namespace coppice {
namespace {

bool needsEscape(char byte) {
    return static_cast<uchar>(byte) < 0x20 || byte == '"' || byte == '\\';
}

char *writeEscape(char *out, char byte) {
    constexpr std::string_view named = "\n\"\\\t\r";
    constexpr std::string_view names = "n\"\\tr";
    constexpr std::string_view digits = "0123456789abcdef";
    *out++ = '\\';
    if (const auto *known = std::ranges::find(named, byte); known != named.end()) {
        *out++ = names[known - named.begin()];
        return out;
    }
    return std::ranges::copy(std::array{'u', '0', '0', digits[byte / 16], digits[byte % 16]}, out).out;
}

// Every request escapes its whole prompt, so plain text is copied in blocks, which the compiler vectorises.
char *writeEscaped(char *out, QByteArrayView text) {
    constexpr qsizetype block = 16;
    for (const char *at = text.begin(); at != text.end();) {
        const char *end = at + std::min<qsizetype>(block, text.end() - at);
        unsigned char found = end - at < block;
        if (found == 0)
            for (qsizetype index = 0; index < block; ++index)
                found |= static_cast<unsigned char>(needsEscape(at[index]));
        if (found == 0) {
            std::memcpy(out, std::exchange(at, end), block);
            out += block;
        }
        for (; at != end; ++at) {
            if (needsEscape(*at))
                out = writeEscape(out, *at);
            else
                *out++ = *at;
        }
    }
    return out;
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
    constexpr qsizetype piece = 2048;
    std::array<char, 6 * piece> escaped; // the longest escape has six bytes
    for (qsizetype at = 0; at < utf8.size(); at += piece) {
        const char *end = writeEscaped(escaped.data(), utf8.sliced(at, std::min(piece, utf8.size() - at)));
        m_bytes.append(escaped.data(), end - escaped.data());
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
