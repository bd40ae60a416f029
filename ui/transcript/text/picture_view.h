#pragma once

#include <QImage>
#include <QQuickPaintedItem>

namespace coppice {

// Carries an image's bytes through QML, which would copy a bare QByteArray into an ArrayBuffer.
struct Picture {
    Q_GADGET
    QML_VALUE_TYPE(picture)

public:
    QByteArray bytes;
};

// Draws an image that a message holds. It takes bytes, never an address, and only formats that refer to nothing else.
class PictureView : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::Picture picture READ picture WRITE setPicture NOTIFY bytesChanged)
    // Empty if the bytes cannot be shown.
    Q_PROPERTY(QSizeF naturalSize READ naturalSize NOTIFY bytesChanged)

public:
    using QQuickPaintedItem::QQuickPaintedItem;

    Picture picture() const { return {m_bytes}; }
    void setPicture(const Picture &picture);
    QSizeF naturalSize() const { return m_naturalSize; }

    void paint(QPainter *painter) override;

signals:
    void bytesChanged();

protected:
    void geometryChange(const QRectF &geometry, const QRectF &before) override;
    void updatePolish() override;

private:
    QByteArray m_bytes;
    QSize m_naturalSize{0, 0};
    QImage m_image;
    int m_version = 0;
};

} // namespace coppice
