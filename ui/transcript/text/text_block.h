#pragma once

#include "base/text.h"

#include <QList>
#include <QObject>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// How a stretch of a block's text looks. A block's spans are in order and do not overlap.
struct Span {
    enum Style : quint8 { Bold = 1, Italic = 2, Struck = 4, Mono = 8, Changed = 16 };
    enum class Tone : quint8 { Plain, Muted, Keyword, String, Number, Name, Added, Removed };

    int start = 0;
    int length = 0;
    quint8 styles = 0;
    Tone tone = Tone::Plain;
    QString link;

    int end() const { return start + length; }

    bool operator==(const Span &) const = default;
};

struct TableColumn {
    Qt::Alignment alignment = Qt::AlignLeft;
    // Over the whole table, so that its pieces line up.
    QString longestCell;
    QString longestWord;

    bool operator==(const TableColumn &) const = default;
};

// Plain text and spans, small enough to lay out within a frame. This is all that a view ever gets of a model's words,
// so nothing in them can become markup or load a resource.
struct TextBlock {
    Q_GADGET
    QML_VALUE_TYPE(textBlock)

public:
    enum class Kind : quint8 { None, Prose, Heading, Code, Output, Diff, Table, Rule };

    Kind kind = Kind::None;
    QString text; // in a table, tabs part the cells
    QList<Span> spans;
    int level = 0;  // of a heading
    int indent = 0; // lists around it
    int quotes = 0;
    QString marker; // of a list item
    QString language;
    QList<TableColumn> columns;

    // A long block is cut into pieces.
    bool continued = false;
    bool continues = false;
    QString whole;
    int offset = 0;

    bool isBoxed() const { return kind == Kind::Code || kind == Kind::Output || kind == Kind::Diff; }

    bool operator==(const TextBlock &) const = default;
};

using TextBlocks = QList<TextBlock>;

// The parts of `spans` that lie in a stretch, counted from its start.
QList<Span> spansWithin(const QList<Span> &spans, int start, int length);

// Each frame of a stream lays out and paints one piece.
constexpr qsizetype pieceLines = 12;

// Cuts at the end of a line where it can.
TextBlocks piecesOf(const TextBlock &block);

// Text exactly as it is.
TextBlocks plainBlocks(const Utf8 &text);
TextBlocks outputBlocks(const Utf8 &text, const QString &language = {});

} // namespace coppice
