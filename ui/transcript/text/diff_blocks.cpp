#include "ui/transcript/text/diff_blocks.h"

namespace coppice {
namespace {

// A removed "-- comment" begins like a file's header, so a header is known by the lines that follow it.
QList<Span::Tone> tonesOfDiffLines(const QList<QStringView> &lines) {
    QList<Span::Tone> tones(lines.size(), Span::Tone::Muted);
    for (qsizetype at = 0; at < lines.size(); ++at) {
        if (lines[at].startsWith(u"--- ") && lines.value(at + 1).startsWith(u"+++ ") &&
            lines.value(at + 2).startsWith(u"@@"))
            ++at;
        else if (lines[at].startsWith(u'+'))
            tones[at] = Span::Tone::Added;
        else if (lines[at].startsWith(u'-'))
            tones[at] = Span::Tone::Removed;
        else if (lines[at].startsWith(u' '))
            tones[at] = Span::Tone::Plain;
    }
    return tones;
}

// Where as many lines were added as removed, each is taken to replace its like. -1 for the others.
QList<qsizetype> counterpartsOf(const QList<Span::Tone> &tones) {
    QList<qsizetype> counterparts(tones.size(), -1);
    const auto endOfRun = [&](qsizetype at, Span::Tone tone) {
        while (tones.value(at) == tone)
            ++at;
        return at;
    };
    for (qsizetype at = 0; at < tones.size();) {
        const qsizetype added = endOfRun(at, Span::Tone::Removed);
        const qsizetype end = endOfRun(added, Span::Tone::Added);
        for (qsizetype line = 0; added - at == end - added && line < added - at; ++line) {
            counterparts[at + line] = added + line;
            counterparts[added + line] = at + line;
        }
        at = std::max(end, at + 1);
    }
    return counterparts;
}

// The stretch of `line` that `other` lacks, widened to whole words; empty if the two have little in common.
std::pair<int, int> changedStretch(QStringView line, QStringView other) {
    qsizetype head = 1;
    qsizetype tail = 0;
    const qsizetype shorter = std::min(line.size(), other.size());
    while (head < shorter && line[head] == other[head])
        ++head;
    while (head + tail < shorter && line[line.size() - 1 - tail] == other[other.size() - 1 - tail])
        ++tail;
    const auto inWord = [](QChar character) { return character.isLetterOrNumber() || character.isSurrogate(); };
    while (head > 1 && inWord(line[head - 1]))
        --head;
    while (tail > 0 && inWord(line[line.size() - tail]))
        --tail;
    if ((head + tail) * 4 < line.size())
        return {0, 0};
    return {int(head), int(line.size() - tail)};
}

} // namespace

TextBlocks diffBlocks(const Utf8 &diff) {
    TextBlock block{.kind = TextBlock::Kind::Diff, .text = QString::fromUtf8(diff)};
    if (block.text.endsWith(u'\n'))
        block.text.chop(1);
    const QList<QStringView> lines = QStringView(block.text).split(u'\n');
    const QList<Span::Tone> tones = tonesOfDiffLines(lines);
    const QList<qsizetype> counterparts = counterpartsOf(tones);

    int start = 0;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const auto add = [&](int from, int to, quint8 styles) {
            if (to > from && tones[at] != Span::Tone::Plain)
                block.spans += Span{.start = start + from, .length = to - from, .styles = styles, .tone = tones[at]};
        };
        const auto [from, to] =
            counterparts[at] < 0 ? std::pair(0, 0) : changedStretch(lines[at], lines[counterparts[at]]);
        add(0, from, 0);
        add(from, to, Span::Changed);
        add(to, int(lines[at].size()), 0);
        start += int(lines[at].size()) + 1;
    }
    return piecesOf(block);
}

DiffSize sizeOfDiff(const Utf8 &diff) {
    const QString text = QString::fromUtf8(diff);
    const QList<Span::Tone> tones = tonesOfDiffLines(QStringView(text).split(u'\n'));
    return {.added = int(tones.count(Span::Tone::Added)), .removed = int(tones.count(Span::Tone::Removed))};
}

} // namespace coppice
