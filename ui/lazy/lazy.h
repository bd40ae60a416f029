#pragma once

#include <QPointer>
#include <QQmlComponent>
#include <QQuickItem>

namespace coppice {

// A Loader for files with bound components, which Qt 6.4's own refuses to make. As with a Loader, a size that is set
// goes to the item, and otherwise the item's size is taken.
class Lazy : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool active MEMBER m_active NOTIFY activeChanged)
    Q_PROPERTY(QQmlComponent *sourceComponent MEMBER m_component NOTIFY sourceComponentChanged)
    Q_PROPERTY(QObject *item READ item NOTIFY itemChanged)

public:
    explicit Lazy(QQuickItem *parent = nullptr);

    QObject *item() const { return m_object; }

signals:
    void activeChanged();
    void sourceComponentChanged();
    void itemChanged();
    void loaded();

protected:
    void componentComplete() override;
    void geometryChange(const QRectF &geometry, const QRectF &before) override;

private:
    void unload();
    void load();
    void shareSize();

    bool m_active = true;
    QQmlComponent *m_component = nullptr;
    QPointer<QObject> m_object;
};

} // namespace coppice
