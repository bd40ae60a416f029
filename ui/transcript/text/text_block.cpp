#include "ui/transcript/text/text_block.h"

namespace coppice {
namespace {

constexpr qsizetype pieceCharacters = 2000;

qsizetype lengthOfPiece(QStringView rest, bool keepLinesWhole) {
    const QStringView most = rest.left(pieceCharacters);
    qsizetype length = 0;
    for (qsizetype lines = 0; lines < pieceLines; ++lines) {
        const qsizetype lineEnd = most.indexOf(u'\n', length);
        if (lineEnd < 0 && most.size() == rest.size())
            return rest.size();
        if (lineEnd < 0)
            break;
        length = lineEnd + 1;
    }
    if (length > 0)
        return length;
    if (keepLinesWhole) {
        const qsizetype lineEnd = rest.indexOf(u'\n');
        return lineEnd < 0 ? rest.size() : lineEnd + 1;
    }
    for (const QStringView pause : {u". ", u" "})
        if (const qsizetype at = most.lastIndexOf(pause); at > pieceCharacters / 2)
            return at + pause.size();
    return most.back().isHighSurrogate() ? most.size() - 1 : most.size();
}

QString withoutLastNewline(const Utf8 &text) {
    return QString::fromUtf8(text.endsWith('\n') ? QByteArrayView(text).chopped(1) : QByteArrayView(text));
}

} // namespace

QList<Span> spansWithin(const QList<Span> &spans, int start, int length) {
    QList<Span> within;
    auto span = std::ranges::upper_bound(spans, start, {}, &Span::end);
    for (; span != spans.end() && span->start < start + length; ++span) {
        Span part = *span;
        part.start = std::max(span->start, start) - start;
        part.length = std::min(span->end(), start + length) - start - part.start;
        within += part;
    }
    return within;
}

TextBlocks piecesOf(const TextBlock &block) {
    TextBlocks pieces;
    qsizetype offset = 0;
    do {
        const qsizetype length =
            lengthOfPiece(QStringView(block.text).sliced(offset), block.kind == TextBlock::Kind::Table);
        TextBlock piece = block;
        piece.whole = block.text;
        piece.offset = int(offset);
        piece.text = block.text.mid(offset, length);
        piece.spans = spansWithin(block.spans, int(offset), int(length));
        piece.continued = offset > 0;
        offset += length;
        piece.continues = offset < block.text.size();
        if (piece.continued)
            piece.marker.clear();
        pieces += piece;
    } while (offset < block.text.size());
    return pieces;
}

TextBlocks plainBlocks(const Utf8 &text) {
    return piecesOf({.kind = TextBlock::Kind::Prose, .text = withoutLastNewline(text)});
}

TextBlocks outputBlocks(const Utf8 &text, const QString &language) {
    return piecesOf({.kind = TextBlock::Kind::Output, .text = withoutLastNewline(text), .language = language});
}

} // namespace coppice
