#include "ui/transcript/text/picture_view.h"

#include "base/futures.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>
#include <QQuickWindow>
#include <QtConcurrentRun>

namespace coppice {
namespace {

template <typename Read>
auto readPicture(QByteArray bytes, Read read) {
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const bool isRaster = QByteArrayList{"png", "jpeg", "gif", "webp", "bmp"}.contains(reader.format());
    return isRaster ? read(reader) : std::invoke_result_t<Read, QImageReader &>();
}

} // namespace

void PictureView::setPicture(const Picture &picture) {
    if (picture.bytes == m_bytes)
        return;
    m_bytes = picture.bytes;
    m_image = {};
    m_naturalSize = readPicture(m_bytes, [](QImageReader &reader) {
                        const bool turned = reader.transformation() & QImageIOHandler::TransformationRotate90;
                        return turned ? reader.size().transposed() : reader.size();
                    }).expandedTo({0, 0});
    emit bytesChanged();
    polish();
    update();
}

void PictureView::paint(QPainter *painter) {
    painter->drawImage(boundingRect(), m_image);
}

void PictureView::geometryChange(const QRectF &geometry, const QRectF &before) {
    QQuickPaintedItem::geometryChange(geometry, before);
    if (geometry.size() != before.size())
        polish();
}

void PictureView::updatePolish() {
    const auto decode = [bytes = m_bytes, pixels = (size() * window()->effectiveDevicePixelRatio()).toSize()] {
        const QImage whole = readPicture(bytes, [](QImageReader &reader) { return reader.read(); });
        return whole.isNull() ? whole : whole.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    whenReady(QtConcurrent::run(decode), this, [this, version = ++m_version](const QImage &image) {
        if (version != m_version)
            return;
        m_image = image;
        update();
    });
}

} // namespace coppice
