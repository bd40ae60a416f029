#pragma once

#include "ui/transcript/text/text_style.h"
#include "ui/tree/tree_layout.h"

#include <QQuickPaintedItem>

namespace coppice {

// Draws one row's part of the tree: its lines, and the mark of its node.
class LaneGraph : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::TreeRow row MEMBER m_row NOTIFY changed)
    Q_PROPERTY(coppice::TextStyle *colors MEMBER m_colors NOTIFY changed)
    Q_PROPERTY(QColor line MEMBER m_line NOTIFY changed)
    Q_PROPERTY(QColor ground MEMBER m_ground NOTIFY changed)
    Q_PROPERTY(int laneWidth MEMBER m_laneWidth NOTIFY changed)

public:
    explicit LaneGraph(QQuickItem *parent = nullptr);

    void paint(QPainter *painter) override;

signals:
    void changed();

private:
    QPen penFor(bool onPath) const;
    void paintLines(QPainter &painter, QPointF centre) const;
    void paintMark(QPainter &painter) const;

    TreeRow m_row;
    TextStyle *m_colors = nullptr;
    QColor m_line;
    QColor m_ground;
    int m_laneWidth = 14;
};

} // namespace coppice
