#pragma once

#include "ui/transcript/text/text_style.h"

#include <QTextLayout>

class QPainter;

namespace coppice {

// A block, set at one width. Positions count the characters of the block's text.
class BlockLayout {
public:
    struct Options {
        qreal width = 0;
        bool muted = false;
        bool spaced = true; // from the block above
    };

    // `style` must outlive the layout.
    BlockLayout(TextBlock block, const TextStyle &style, Options options);

    qreal height() const;
    // The block without its margins.
    QRectF frame() const { return m_frame; }

    int positionAt(QPointF point) const;
    QString linkAt(QPointF point) const;
    QPointF pointOf(int position) const;

    void paint(QPainter &painter, int selectionStart, int selectionEnd) const;

private:
    // A line of the text, or a cell of a table.
    struct Paragraph {
        int start = 0;
        QRectF area;
        Span::Tone tone = Span::Tone::Plain;
        std::unique_ptr<QTextLayout> layout;

        int end() const { return start + int(layout->text().size()); }
    };

    qreal scaled(qreal pixels) const { return qRound(pixels * m_style.zoom); }
    QColor ink() const;
    QFont font() const;
    QTextCharFormat formatOf(const Span &span) const;
    QList<qreal> columnWidths() const;

    qreal setLines(QStringView text);
    qreal setTable(QStringView text);
    qreal setParagraph(int start, QStringView text, QRectF area, Qt::Alignment alignment);

    const Paragraph *paragraphAt(QPointF point) const;
    void paintDecoration(QPainter &painter) const;

    TextBlock m_block;
    const TextStyle &m_style;
    Options m_options;
    QFont m_font;
    qreal m_lineHeight;
    QRectF m_frame;
    std::vector<Paragraph> m_paragraphs;
    QList<qreal> m_rowEnds;
};

} // namespace coppice
