#include "costs/system_sections.h"

#include <QRegularExpression>
#include <QSet>

namespace coppice {
namespace {

constexpr qsizetype longestName = 60;

qsizetype endOfLine(const Utf8 &text, qsizetype at) {
    const qsizetype newline = text.indexOf('\n', at);
    return newline < 0 ? text.size() : newline + 1;
}

Utf8 openingTagOf(const Utf8 &line) {
    static const QRegularExpression tag(uR"(^<([A-Za-z_][\w.:-]*)(\s[^<>]*)?>)"_s);
    return line.startsWith('<') ? tag.match(QString::fromUtf8(line.left(500))).captured(1).toUtf8() : Utf8();
}

// Where each piece of `section` begins, and its name.
QList<std::pair<qsizetype, QString>> startsIn(const PromptSection &section) {
    const Utf8 &text = section.text;
    QList<std::pair<qsizetype, QString>> starts;
    QString heading = section.name.isEmpty() ? u"System prompt"_s : section.name;
    QSet<Utf8> unclosed;
    bool needsStart = true;
    bool fenced = false;
    for (qsizetype at = 0; at < text.size();) {
        qsizetype end = endOfLine(text, at);
        const Utf8 line = text.sliced(at, end - at);
        const Utf8 tag = fenced ? Utf8() : openingTagOf(line);
        const qsizetype closing = tag.isEmpty() || unclosed.contains(tag) ? -1 : text.indexOf("</" + tag + '>', at);
        if (closing >= 0) {
            starts += {at, u"<%1>"_s.arg(QString::fromUtf8(tag))};
            end = endOfLine(text, closing);
            needsStart = true;
        } else if (!line.trimmed().isEmpty()) {
            unclosed += tag;
            const bool isHeading = !fenced && (line.startsWith("# ") || line.startsWith("## "));
            if (isHeading)
                heading = excerptOf(line.sliced(line.indexOf(' ')), longestName);
            if (std::exchange(needsStart, false) || isHeading)
                starts += {at, heading};
            fenced = fenced != (line.startsWith("```") || line.startsWith("~~~"));
        }
        at = end;
    }
    if (starts.isEmpty())
        starts += {0, heading};
    starts.first().first = 0;
    return starts;
}

} // namespace

QList<SystemSection> systemSectionsOf(const Setup &setup) {
    constexpr qsizetype separator = 2;
    QList<SystemSection> sections;
    qsizetype offset = 0;
    for (const PromptSection &section : setup.system) {
        for (const auto &[start, name] : startsIn(section))
            sections += {name, offset + start};
        offset += section.text.size() + separator;
    }
    for (qsizetype at = 0; at < sections.size(); ++at)
        sections[at].bytes =
            (at + 1 < sections.size() ? sections[at + 1].offset : offset - separator) - sections[at].offset;
    return sections;
}

} // namespace coppice
