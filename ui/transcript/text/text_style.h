#pragma once

#include "ui/transcript/text/highlighter.h"

#include <QColor>
#include <QFont>
#include <QTimer>

namespace coppice {

// The theme, as painted text needs it.
class TextStyle : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QFont font MEMBER font NOTIFY changed)
    Q_PROPERTY(QFont monoFont MEMBER monoFont NOTIFY changed)
    Q_PROPERTY(qreal zoom MEMBER zoom NOTIFY changed)
    Q_PROPERTY(QColor text MEMBER text NOTIFY changed)
    Q_PROPERTY(QColor muted MEMBER muted NOTIFY changed)
    Q_PROPERTY(QColor panel MEMBER panel NOTIFY changed)
    Q_PROPERTY(QColor divider MEMBER divider NOTIFY changed)
    Q_PROPERTY(QColor accent MEMBER accent NOTIFY changed)
    Q_PROPERTY(QColor success MEMBER success NOTIFY changed)
    Q_PROPERTY(QColor warning MEMBER warning NOTIFY changed)
    Q_PROPERTY(QColor danger MEMBER danger NOTIFY changed)

public:
    explicit TextStyle(QObject *parent = nullptr);

    QColor colorOf(Span::Tone tone) const;
    // A tint to paint behind text.
    static QColor wash(QColor color, float strength);

    QFont font;
    QFont monoFont;
    qreal zoom = 1;
    QColor text;
    QColor muted;
    QColor panel;
    QColor divider;
    QColor accent;
    QColor success;
    QColor warning;
    QColor danger;
    std::shared_ptr<Highlighter> highlighter = Highlighter::shared();

signals:
    void changed();
    // Once after a burst of changes, such as a new theme.
    void settled();

private:
    QTimer m_settling;
};

} // namespace coppice
