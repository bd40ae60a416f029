#pragma once

#include <QByteArray>
#include <QString>

namespace coppice {

using namespace Qt::StringLiterals;

// Conversation text stays in the encoding in which it is stored, sent and measured. It is always valid.
using Utf8 = QByteArray;

// `bytes` with whatever is not UTF-8 replaced by U+FFFD.
Utf8 toValidUtf8(const QByteArray &bytes);

// At most `bytes` from one end of `text`, never splitting a code point.
Utf8 headOf(const Utf8 &text, qsizetype bytes);
Utf8 tailOf(const Utf8 &text, qsizetype bytes);

// The start of `text` on one line, with an ellipsis if it goes on.
QString excerptOf(const Utf8 &text, qsizetype characters);

// "950", "23k" or "1.2M".
QString shortCount(qint64 count);

// A file of resources/prompts, such as "system.md".
Utf8 promptText(const QString &name);

} // namespace coppice
