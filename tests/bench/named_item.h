#pragma once

#include <QQuickItem>

namespace coppice::bench {

inline QQuickItem *itemNamed(QQuickItem *top, const QString &name) {
    if (top->objectName() == name)
        return top;
    for (QQuickItem *child : top->childItems())
        if (QQuickItem *found = itemNamed(child, name))
            return found;
    return nullptr;
}

} // namespace coppice::bench
