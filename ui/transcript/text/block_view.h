#pragma once

#include "ui/transcript/text/block_layout.h"
#include "ui/transcript/text/text_selection.h"

#include <QQuickPaintedItem>

namespace coppice {

// Draws one block. Give it a width, and it finds its height.
class BlockView : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::TextBlock block READ block WRITE setBlock NOTIFY blockChanged)
    Q_PROPERTY(coppice::TextStyle *textStyle READ textStyle WRITE setTextStyle NOTIFY lookChanged)
    Q_PROPERTY(bool muted MEMBER m_muted NOTIFY lookChanged)
    Q_PROPERTY(bool spaced MEMBER m_spaced NOTIFY lookChanged)
    // While a row waits to be reused its properties change one by one, and it is laid out only once they all have.
    Q_PROPERTY(bool resting MEMBER m_resting NOTIFY restingChanged)
    Q_PROPERTY(coppice::TextSelection *selection READ selection WRITE setSelection NOTIFY placeChanged)
    Q_PROPERTY(int row MEMBER m_row NOTIFY placeChanged)
    Q_PROPERTY(QRectF frame READ frame NOTIFY laidOut)
    Q_PROPERTY(QString text READ text NOTIFY blockChanged)
    Q_PROPERTY(QString language READ language NOTIFY blockChanged)
    Q_PROPERTY(bool beginsCode READ beginsCode NOTIFY blockChanged)

public:
    explicit BlockView(QQuickItem *parent = nullptr);

    const TextBlock &block() const { return m_block; }
    void setBlock(const TextBlock &block);
    TextStyle *textStyle() const { return m_style; }
    void setTextStyle(TextStyle *style);
    TextSelection *selection() const { return m_selection; }
    void setSelection(TextSelection *selection);

    QRectF frame() const { return m_layout ? m_layout->frame() : QRectF(); }
    QString text() const { return m_block.text; }
    QString language() const { return m_block.language; }
    bool beginsCode() const { return m_block.kind == TextBlock::Kind::Code && !m_block.continued; }

    Q_INVOKABLE int positionAt(QPointF point) const { return m_layout ? m_layout->positionAt(point) : 0; }
    Q_INVOKABLE QString linkAt(QPointF point) const { return m_layout ? m_layout->linkAt(point) : QString(); }
    Q_INVOKABLE QStringList links() const;
    QPointF pointOf(int position) const { return m_layout ? m_layout->pointOf(position) : QPointF(); }
    // With the pieces that follow this one.
    Q_INVOKABLE void copyWhole() const;

    void paint(QPainter *painter) override;

signals:
    void blockChanged();
    void lookChanged();
    void restingChanged();
    void placeChanged();
    void laidOut();

protected:
    void componentComplete() override;
    void geometryChange(const QRectF &geometry, const QRectF &before) override;

private:
    void layOut();
    void highlight();
    void showSelection();

    TextBlock m_block;
    QPointer<TextStyle> m_style;
    QPointer<TextSelection> m_selection;
    int m_row = -1;
    bool m_muted = false;
    bool m_spaced = true;
    bool m_resting = false;

    std::optional<BlockLayout> m_layout;
    std::pair<int, int> m_selected;
    QList<Span> m_syntax;
    bool m_awaitsSyntax = false;
};

} // namespace coppice
