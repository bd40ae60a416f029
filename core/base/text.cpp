#include "base/text.h"

#include <QFile>

namespace coppice {
namespace {

bool continuesCodePoint(char byte) {
    return (static_cast<uchar>(byte) & 0xC0U) == 0x80U;
}

} // namespace

Utf8 toValidUtf8(const QByteArray &bytes) {
    return bytes.isValidUtf8() ? bytes : QString::fromUtf8(bytes).toUtf8();
}

Utf8 headOf(const Utf8 &text, qsizetype bytes) {
    qsizetype end = std::clamp<qsizetype>(bytes, 0, text.size());
    while (end > 0 && end < text.size() && continuesCodePoint(text[end]))
        --end;
    return text.left(end);
}

Utf8 tailOf(const Utf8 &text, qsizetype bytes) {
    qsizetype start = text.size() - std::clamp<qsizetype>(bytes, 0, text.size());
    while (start < text.size() && continuesCodePoint(text[start]))
        ++start;
    return text.mid(start);
}

QString excerptOf(const Utf8 &text, qsizetype characters) {
    constexpr qsizetype longestCodePoint = 4;
    const Utf8 head = headOf(text, (characters + 1) * longestCodePoint);
    QString line = QString::fromUtf8(head).simplified();
    if (line.size() <= characters && head.size() == text.size())
        return line;
    line.truncate(characters);
    if (!line.isEmpty() && line.back().isHighSurrogate())
        line.chop(1);
    return line.trimmed() + u'…';
}

QString shortCount(qint64 count) {
    if (count < 1000)
        return QString::number(count);
    const bool millions = count >= 999'500;
    const double scaled = static_cast<double>(count) / (millions ? 1e6 : 1e3);
    return QString::number(scaled, 'f', scaled < 9.95 ? 1 : 0).remove(u".0"_s) + (millions ? u'M' : u'k');
}

Utf8 promptText(const QString &name) {
    QFile file(u":/prompts/"_s + name);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The prompt %s was not built in", qUtf8Printable(name));
    return file.readAll().trimmed();
}

} // namespace coppice
