#include "ui/lazy/lazy.h"

#include <QQmlInfo>

namespace coppice {

Lazy::Lazy(QQuickItem *parent) : QQuickItem(parent) {
    setFlag(ItemIsFocusScope);
    connect(this, &Lazy::activeChanged, this, &Lazy::load);
    connect(this, &Lazy::sourceComponentChanged, this, &Lazy::load);
}

void Lazy::componentComplete() {
    QQuickItem::componentComplete();
    load();
}

void Lazy::geometryChange(const QRectF &geometry, const QRectF &before) {
    QQuickItem::geometryChange(geometry, before);
    if (geometry.size() != before.size())
        shareSize();
}

// The object is deleted later, since one of its own handlers may be running.
void Lazy::unload() {
    if (auto *item = qobject_cast<QQuickItem *>(m_object)) {
        item->disconnect(this);
        item->setVisible(false);
    }
    if (m_object)
        m_object->deleteLater();
    m_object.clear();
}

void Lazy::load() {
    if (!isComponentComplete())
        return;
    unload();
    if (QQmlComponent *component = m_active ? m_component : nullptr) {
        m_object = component->beginCreate(component->creationContext());
        if (!m_object) {
            qmlWarning(this, component->errors());
            return;
        }
        m_object->setParent(this);
        if (auto *item = qobject_cast<QQuickItem *>(m_object)) {
            item->setParentItem(this);
            for (const auto changed : {&QQuickItem::widthChanged, &QQuickItem::heightChanged,
                                       &QQuickItem::implicitWidthChanged, &QQuickItem::implicitHeightChanged})
                connect(item, changed, this, &Lazy::shareSize);
            shareSize();
        } else if (m_object->inherits("QQuickPopup") && !m_object->property("parent").value<QQuickItem *>()) {
            m_object->setProperty("parent", QVariant::fromValue<QQuickItem *>(this));
        }
        component->completeCreate();
    }
    shareSize();
    emit itemChanged();
    if (m_object)
        emit loaded();
}

void Lazy::shareSize() {
    auto *item = qobject_cast<QQuickItem *>(m_object);
    if (!item) {
        setImplicitSize(0, 0);
        return;
    }
    if (widthValid())
        item->setWidth(width());
    if (heightValid())
        item->setHeight(height());
    setImplicitSize(widthValid() ? item->implicitWidth() : item->width(),
                    heightValid() ? item->implicitHeight() : item->height());
}

} // namespace coppice
