#include "ui/tree/lane_graph.h"

#include <QPainter>
#include <QPainterPath>

namespace coppice {

LaneGraph::LaneGraph(QQuickItem *parent) : QQuickPaintedItem(parent) {
    connect(this, &LaneGraph::changed, this, [this] {
        setImplicitWidth((m_row.lane + 1) * m_laneWidth + 2);
        update();
    });
}

void LaneGraph::paint(QPainter *painter) {
    if (!m_colors)
        return;
    painter->setRenderHint(QPainter::Antialiasing);
    const QPointF centre(m_row.lane * m_laneWidth + qRound(m_laneWidth / 2.0) + 1, qRound(height() / 2));
    paintLines(*painter, centre);
    if (m_row.folded > 0)
        return;
    painter->translate(centre);
    painter->scale(m_laneWidth / 14.0, m_laneWidth / 14.0);
    paintMark(*painter);
}

QPen LaneGraph::penFor(bool onPath) const {
    return {onPath ? m_colors->accent : m_line, onPath ? 2.0 : 1.0, Qt::SolidLine, Qt::FlatCap};
}

void LaneGraph::paintLines(QPainter &painter, QPointF centre) const {
    // A line one pixel wide is sharp only in the middle of a pixel.
    const auto stroke = [&](const QPainterPath &path, bool onPath) {
        painter.strokePath(onPath ? path : path.translated(-0.5, 0), penFor(onPath));
    };
    const auto straight = [&](qreal x, qreal top, qreal bottom, bool onPath) {
        QPainterPath path({x, top});
        path.lineTo(x, bottom);
        stroke(path, onPath);
    };

    for (int lane = 0; lane < m_row.lane; ++lane)
        straight(centre.x() - (m_row.lane - lane) * m_laneWidth, 0, height(), lane == m_row.pathLane);
    if (m_row.folded > 0) {
        for (int dot = 1; dot + 2 <= height(); dot += 4)
            straight(centre.x(), dot, dot + 2, m_row.onPath);
        return;
    }
    if (m_row.joint == TreeRow::Joint::Straight)
        straight(centre.x(), 0, centre.y(), m_row.onPath);
    if (m_row.joint == TreeRow::Joint::Fork) {
        QPainterPath curve({centre.x() - m_laneWidth, 0});
        curve.quadTo({centre.x() - m_laneWidth, centre.y()}, centre);
        stroke(curve, m_row.onPath);
    }
    if (m_row.goesOn)
        straight(centre.x(), centre.y(), height(), m_row.onPath && !m_row.isViewed);
}

void LaneGraph::paintMark(QPainter &painter) const {
    const Node &node = m_row.node;
    const bool failed = node.marks.testFlag(Node::Failed);
    const QColor ink = failed              ? m_colors->danger
                       : m_row.breaksCache ? m_colors->warning
                       : m_row.onPath      ? m_colors->accent
                                           : m_line;
    if (m_row.isViewed) {
        painter.setPen(QPen(m_colors->accent, 1.5));
        painter.setBrush(m_ground);
        painter.drawEllipse(QPointF(), 6.75, 6.75);
        painter.scale(0.75, 0.75);
    }
    painter.setPen(QPen(ink, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(m_row.isShortened ? m_ground : ink);

    if (failed) {
        painter.fillRect(QRectF(-4, -5, 8, 10), m_ground);
        painter.drawLines(QList<QLineF>{{-3.5, -3.5, 3.5, 3.5}, {-3.5, 3.5, 3.5, -3.5}});
    } else if (m_row.breaksCache) {
        painter.drawPolygon(QPolygonF({{0, -4.5}, {4.5, 3.5}, {-4.5, 3.5}}));
    } else if (node.kind == Kind::Rewrite || node.kind == Kind::BranchSummary) {
        if (!node.marks.testFlag(Node::Compacts))
            painter.setBrush(m_ground);
        painter.drawPolygon(QPolygonF({{0, -5}, {5, 0}, {0, 5}, {-5, 0}}));
    } else if (node.marks.testFlag(Node::Spilled)) {
        painter.drawRect(QRectF(-3.25, -3.25, 6.5, 6.5));
    } else {
        const qreal radius = node.kind == Kind::User || m_row.isShortened || m_row.isViewed ? 3.5 : 2;
        painter.drawEllipse(QPointF(), radius, radius);
    }
}

} // namespace coppice
