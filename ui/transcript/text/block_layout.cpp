#include "ui/transcript/text/block_layout.h"

#include <QPainter>

#include <numeric>

namespace coppice {
namespace {

constexpr qreal listIndent = 24;
constexpr qreal quoteIndent = 16;
constexpr int deepestIndent = 8;
constexpr qreal boxPadding = 12;
constexpr qreal codeHeader = 28;
constexpr qreal cellPadding = 8;

// Shows the characters that could hide or reorder text, and keeps every position as it is.
QString withControlsShown(QStringView line, bool isCode) {
    QString shown = line.toString();
    for (QChar &character : shown) {
        const char16_t code = character.unicode();
        if (code == u'\r' && &character == &shown.back())
            character = u' ';
        else if (code < u' ' && code != u'\t')
            character = QChar(0x2400 + code);
        else if (isCode && ((code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069)))
            character = QChar::ReplacementCharacter;
    }
    return shown;
}

qreal gapAbove(const TextBlock &block) {
    if (block.continued)
        return 0;
    if (block.kind == TextBlock::Kind::Heading)
        return 16;
    return block.indent > 0 || block.kind == TextBlock::Kind::Output || block.kind == TextBlock::Kind::Diff ? 4 : 10;
}

} // namespace

BlockLayout::BlockLayout(TextBlock block, const TextStyle &style, Options options)
    : m_block(std::move(block)),
      m_style(style),
      m_options(options),
      m_font(font()),
      m_lineHeight(qRound(m_font.pixelSize() * 1.5)) {
    const qreal left = scaled(quoteIndent) * std::min(m_block.quotes, deepestIndent) +
                       scaled(listIndent) * std::min(m_block.indent, deepestIndent);
    m_frame = QRectF(left, options.spaced ? scaled(gapAbove(m_block)) : 0, options.width - left, 0);

    QStringView text = m_block.text;
    if (m_block.continues && text.endsWith(u'\n'))
        text.chop(1);
    if (m_block.kind == TextBlock::Kind::Rule)
        m_frame.setHeight(scaled(12));
    else
        m_frame.setBottom(m_block.kind == TextBlock::Kind::Table ? setTable(text) : setLines(text));
}

qreal BlockLayout::height() const {
    const bool hasEdge = m_block.kind == TextBlock::Kind::Table || m_block.kind == TextBlock::Kind::Code;
    return m_frame.bottom() + (hasEdge && !m_block.continues ? scaled(4) : 0);
}

QColor BlockLayout::ink() const {
    return m_options.muted || m_block.quotes > 0 ? m_style.muted : m_style.text;
}

QFont BlockLayout::font() const {
    QFont font = m_block.isBoxed() ? m_style.monoFont : m_style.font;
    if (m_block.kind == TextBlock::Kind::Heading) {
        font.setWeight(QFont::DemiBold);
        if (m_block.level <= 2)
            font.setPixelSize(int(scaled(m_block.level == 1 ? 20 : 16)));
    }
    return font;
}

QTextCharFormat BlockLayout::formatOf(const Span &span) const {
    QTextCharFormat format;
    if (span.styles & Span::Mono) {
        QFont mono = m_style.monoFont;
        mono.setPixelSize(qRound(m_font.pixelSize() * 0.92));
        format.setFont(mono, QTextCharFormat::FontPropertiesSpecifiedOnly);
        format.setBackground(TextStyle::wash(m_style.muted, 0.13F));
    }
    if (span.styles & Span::Bold)
        format.setFontWeight(QFont::DemiBold);
    if (span.styles & Span::Italic)
        format.setFontItalic(true);
    if (span.styles & Span::Struck)
        format.setFontStrikeOut(true);
    if (span.styles & Span::Changed)
        format.setBackground(TextStyle::wash(m_style.colorOf(span.tone), 0.18F));
    if (span.tone != Span::Tone::Plain)
        format.setForeground(m_style.colorOf(span.tone));
    if (!span.link.isEmpty()) {
        format.setForeground(m_style.accent);
        format.setFontUnderline(true);
    }
    return format;
}

qreal BlockLayout::setParagraph(int start, QStringView text, QRectF area, Qt::Alignment alignment) {
    Paragraph paragraph{.start = start,
                        .layout = std::make_unique<QTextLayout>(withControlsShown(text, m_block.isBoxed()), m_font)};
    QList<QTextLayout::FormatRange> formats;
    for (const Span &span : spansWithin(m_block.spans, start, int(text.size()))) {
        formats += QTextLayout::FormatRange{span.start, span.length, formatOf(span)};
        paragraph.tone = span.tone;
    }
    QTextOption option(alignment);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTextDirection(m_block.isBoxed() ? Qt::LeftToRight : Qt::LayoutDirectionAuto);
    if (text.contains(u'\t'))
        option.setTabStopDistance(QFontMetricsF(m_font).horizontalAdvance(u"    "_s));

    QTextLayout &layout = *paragraph.layout;
    layout.setTextOption(option);
    layout.setFormats(formats);
    layout.setCacheEnabled(true);
    layout.beginLayout();
    const qreal baseline = qRound(m_lineHeight / 2 + m_font.pixelSize() * 0.36);
    qreal y = area.top();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(std::max(area.width(), 1.0));
        line.setPosition({area.left(), y + baseline - line.ascent()});
        y += m_lineHeight;
    }
    layout.endLayout();
    area.setBottom(y);
    paragraph.area = area;
    m_paragraphs.push_back(std::move(paragraph));
    return y;
}

qreal BlockLayout::setLines(QStringView text) {
    const qreal inset = m_block.isBoxed() ? scaled(boxPadding) : 0;
    const qreal edge = m_block.isBoxed() ? scaled(cellPadding) : 0;
    // Code that names no language has no header, so its lines keep clear of the copy button.
    const bool isCode = m_block.kind == TextBlock::Kind::Code;
    const bool hasHeader = isCode && !m_block.language.isEmpty();
    const qreal width = m_frame.width() - inset - (isCode && !hasHeader ? scaled(codeHeader) : inset);
    qreal y = m_frame.top();
    if (!m_block.continued)
        y += hasHeader ? scaled(codeHeader) : edge;
    int start = 0;
    for (const QStringView line : text.split(u'\n')) {
        y = setParagraph(start, line, {m_frame.left() + inset, y, width, 0}, Qt::AlignLeft);
        start += int(line.size()) + 1;
    }
    return m_block.continues ? y : y + edge;
}

// Every column gets room for its longest word; what is left is shared by how much more each would like.
QList<qreal> BlockLayout::columnWidths() const {
    QFont bold = m_font;
    bold.setWeight(QFont::DemiBold);
    const QFontMetricsF prose(bold);
    // The cell with the most characters need not be the widest, so there is room for as many digits.
    const auto widthOf = [&](const QString &sample) {
        const QString start = sample.left(200);
        const qreal digits = prose.horizontalAdvance(u'0') * qreal(start.size());
        return std::ceil(std::max(prose.horizontalAdvance(start) + 2, digits)) + 2 * scaled(cellPadding);
    };
    QList<qreal> widths;
    QList<qreal> wishes;
    for (const TableColumn &column : m_block.columns) {
        widths += std::min(widthOf(column.longestWord), m_frame.width() / 3);
        wishes += std::max(widthOf(column.longestCell) - widths.last(), 0.0);
    }
    const qreal needed = std::reduce(widths.cbegin(), widths.cend());
    const qreal wished = std::max(std::reduce(wishes.cbegin(), wishes.cend()), 1.0);
    const qreal granted = std::clamp((m_frame.width() - needed) / wished, 0.0, 1.0);
    for (qsizetype column = 0; column < widths.size(); ++column)
        widths[column] = widths[column] * std::min(m_frame.width() / needed, 1.0) + wishes[column] * granted;
    return widths;
}

qreal BlockLayout::setTable(QStringView text) {
    const QList<qreal> widths = columnWidths();
    m_frame.setWidth(std::reduce(widths.cbegin(), widths.cend()));
    const qreal padding = scaled(cellPadding);
    qreal y = m_frame.top();
    int start = 0;
    for (const QStringView row : text.split(u'\n')) {
        const qreal top = y + padding / 2;
        qreal x = m_frame.left();
        qsizetype column = 0;
        for (const QStringView cell : row.split(u'\t')) {
            const QRectF area(x + padding, top, widths.value(column) - 2 * padding, 0);
            y = std::max(y, setParagraph(start, cell, area, m_block.columns.value(column).alignment) + padding / 2);
            x += widths.value(column++);
            start += int(cell.size()) + 1;
        }
        m_rowEnds += y;
    }
    return y;
}

const BlockLayout::Paragraph *BlockLayout::paragraphAt(QPointF point) const {
    const Paragraph *found = nullptr;
    for (const Paragraph &paragraph : m_paragraphs) {
        const bool sameRow = found && paragraph.area.top() == found->area.top();
        if (!found || (sameRow ? paragraph.area.left() <= point.x() : paragraph.area.top() <= point.y()))
            found = &paragraph;
    }
    return found;
}

int BlockLayout::positionAt(QPointF point) const {
    const Paragraph *paragraph = paragraphAt(point);
    if (!paragraph || point.y() < m_frame.top())
        return 0;
    const int line = std::max(int((point.y() - paragraph->area.top()) / m_lineHeight), 0);
    if (line >= paragraph->layout->lineCount())
        return paragraph->end();
    return paragraph->start + paragraph->layout->lineAt(line).xToCursor(point.x());
}

QPointF BlockLayout::pointOf(int position) const {
    for (const Paragraph &paragraph : m_paragraphs) {
        if (position > paragraph.end())
            continue;
        const QTextLine line = paragraph.layout->lineForTextPosition(position - paragraph.start);
        return {line.cursorToX(position - paragraph.start), line.rect().center().y()};
    }
    return m_frame.bottomLeft();
}

QString BlockLayout::linkAt(QPointF point) const {
    const Paragraph *paragraph = paragraphAt(point);
    if (!paragraph || !paragraph->area.contains(point))
        return {};
    const int index = int((point.y() - paragraph->area.top()) / m_lineHeight);
    const QTextLine line = paragraph->layout->lineAt(std::min(index, paragraph->layout->lineCount() - 1));
    if (point.x() < line.naturalTextRect().left() || point.x() > line.naturalTextRect().right())
        return {};
    const int position = paragraph->start + line.xToCursor(point.x(), QTextLine::CursorOnCharacter);
    return spansWithin(m_block.spans, position, 1).value(0).link;
}

void BlockLayout::paintDecoration(QPainter &painter) const {
    for (int quote = 0; quote < std::min(m_block.quotes, deepestIndent); ++quote)
        painter.fillRect(QRectF(quote * scaled(quoteIndent), m_frame.top(), scaled(2), m_frame.height()),
                         m_style.divider);
    if (m_block.kind == TextBlock::Kind::Rule)
        painter.fillRect(QRectF(m_frame.left(), qRound(m_frame.center().y()), m_frame.width(), 1), m_style.divider);

    if (m_block.isBoxed()) {
        // The corners at a cut fall outside the item, so that the pieces join.
        const qreal radius = scaled(4);
        painter.setPen(Qt::NoPen);
        painter.setBrush(m_style.panel);
        painter.drawRoundedRect(m_frame.adjusted(0, m_block.continued ? -radius : 0, 0, m_block.continues ? radius : 0),
                                radius, radius);
    }
    for (const Paragraph &line : m_paragraphs)
        if (m_block.kind == TextBlock::Kind::Diff &&
            (line.tone == Span::Tone::Added || line.tone == Span::Tone::Removed))
            painter.fillRect(QRectF(m_frame.left(), line.area.top(), m_frame.width(), line.area.height()),
                             TextStyle::wash(m_style.colorOf(line.tone), 0.07F));

    if (!m_rowEnds.isEmpty() && !m_block.continued)
        painter.fillRect(QRectF(m_frame.topLeft(), QPointF(m_frame.right(), m_rowEnds.first())), m_style.panel);
    for (const qreal y : m_rowEnds)
        painter.fillRect(QRectF(m_frame.left(), y - 1, m_frame.width(), 1), m_style.divider);

    if (!m_block.marker.isEmpty()) {
        painter.setPen(m_style.muted);
        painter.setFont(m_font);
        const qreal x = m_frame.left() - scaled(6) - painter.fontMetrics().horizontalAdvance(m_block.marker);
        painter.drawText(
            QPointF(std::max(x, 0.0), m_frame.top() + qRound(m_lineHeight / 2 + m_font.pixelSize() * 0.36)),
            m_block.marker);
    }
}

void BlockLayout::paint(QPainter &painter, int selectionStart, int selectionEnd) const {
    painter.setRenderHint(QPainter::Antialiasing);
    paintDecoration(painter);
    painter.setPen(ink());
    QTextCharFormat selected;
    selected.setBackground(TextStyle::wash(m_style.accent, 0.3F));
    for (const Paragraph &paragraph : m_paragraphs) {
        const int start = std::max(selectionStart, paragraph.start);
        const int length = std::min(selectionEnd, paragraph.end()) - start;
        QList<QTextLayout::FormatRange> selections;
        if (length > 0)
            selections += QTextLayout::FormatRange{start - paragraph.start, length, selected};
        paragraph.layout->draw(&painter, {}, selections);
    }
}

} // namespace coppice
