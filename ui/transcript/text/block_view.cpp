#include "ui/transcript/text/block_view.h"

#include "base/futures.h"

#include <QClipboard>
#include <QGuiApplication>

namespace coppice {

BlockView::BlockView(QQuickItem *parent) : QQuickPaintedItem(parent) {
    connect(this, &BlockView::lookChanged, this, &BlockView::layOut);
    connect(this, &BlockView::placeChanged, this, &BlockView::showSelection);
    connect(this, &BlockView::restingChanged, this, [this] {
        highlight();
        layOut();
    });
}

void BlockView::setBlock(const TextBlock &block) {
    if (block == m_block)
        return;
    // Code that only grew keeps its colours until the new ones come.
    if (!block.text.startsWith(m_block.text))
        m_syntax.clear();
    m_block = block;
    highlight();
    layOut();
    emit blockChanged();
}

void BlockView::setTextStyle(TextStyle *style) {
    if (m_style)
        m_style->disconnect(this);
    m_style = style;
    if (style)
        connect(style, &TextStyle::settled, this, &BlockView::layOut);
    emit lookChanged();
}

void BlockView::setSelection(TextSelection *selection) {
    if (m_selection)
        m_selection->disconnect(this);
    m_selection = selection;
    if (selection)
        connect(selection, &TextSelection::changed, this, &BlockView::showSelection);
    emit placeChanged();
}

QStringList BlockView::links() const {
    QStringList links;
    for (const Span &span : m_block.spans)
        if (!span.link.isEmpty() && !links.contains(span.link))
            links += span.link;
    return links;
}

void BlockView::copyWhole() const {
    QGuiApplication::clipboard()->setText(m_block.whole);
}

void BlockView::paint(QPainter *painter) {
    if (m_layout && m_style)
        m_layout->paint(*painter, m_selected.first, m_selected.second);
}

void BlockView::componentComplete() {
    QQuickPaintedItem::componentComplete();
    highlight();
    layOut();
}

void BlockView::geometryChange(const QRectF &geometry, const QRectF &before) {
    QQuickPaintedItem::geometryChange(geometry, before);
    if (geometry.width() != before.width())
        layOut();
}

void BlockView::layOut() {
    m_layout.reset();
    if (m_resting)
        return;
    if (isComponentComplete() && m_style && width() > 0 && m_block.kind != TextBlock::Kind::None) {
        TextBlock block = m_block;
        if (!block.language.isEmpty())
            block.spans = m_syntax;
        m_layout.emplace(block, *m_style, BlockLayout::Options{.width = width(), .muted = m_muted, .spaced = m_spaced});
    }
    setImplicitHeight(m_layout ? m_layout->height() : 0);
    update();
    emit laidOut();
}

// One request at a time, so that a stream or a quick scroll cannot pile work on the highlighter.
void BlockView::highlight() {
    if (!isComponentComplete() || m_resting || !m_style || m_block.language.isEmpty() || m_awaitsSyntax)
        return;
    const QFuture<QList<Span>> spans = m_style->highlighter->highlight(m_block.whole, m_block.language);
    if (spans.isFinished()) {
        m_syntax = spansWithin(spans.result(), m_block.offset, int(m_block.text.size()));
        return;
    }
    m_awaitsSyntax = true;
    whenReady(spans, this, [this, code = m_block.whole](const QList<Span> &found) {
        m_awaitsSyntax = false;
        if (m_block.whole.startsWith(code))
            m_syntax = spansWithin(found, m_block.offset, int(m_block.text.size()));
        highlight();
        layOut();
    });
}

void BlockView::showSelection() {
    const std::pair selected = m_selection ? m_selection->rangeIn(m_row) : std::pair(0, 0);
    if (std::exchange(m_selected, selected) != selected)
        update();
}

} // namespace coppice
