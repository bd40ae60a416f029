#include "ui/transcript/text/text_style.h"

namespace coppice {

TextStyle::TextStyle(QObject *parent) : QObject(parent) {
    m_settling.setSingleShot(true);
    connect(this, &TextStyle::changed, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_settling, &QTimer::timeout, this, &TextStyle::settled);
}

QColor TextStyle::colorOf(Span::Tone tone) const {
    switch (tone) {
    case Span::Tone::Muted:
        return muted;
    case Span::Tone::Keyword:
        return accent;
    case Span::Tone::String:
    case Span::Tone::Added:
        return success;
    case Span::Tone::Number:
        return warning;
    case Span::Tone::Name:
        return QColor::fromHslF((accent.hslHueF() + danger.hslHueF()) / 2, 0.55F,
                                (accent.lightnessF() + danger.lightnessF()) / 2);
    case Span::Tone::Removed:
        return danger;
    case Span::Tone::Plain:
        break;
    }
    return text;
}

QColor TextStyle::wash(QColor color, float strength) {
    color.setAlphaF(strength);
    return color;
}

} // namespace coppice
