#include "ui/host/preferences.h"

#include <QGuiApplication>
#include <QMetaProperty>
#include <QPalette>
#include <QSettings>

namespace coppice {
namespace {

constexpr int leastZoom = 70;
constexpr int mostZoom = 200;

QList<QMetaProperty> keptProperties() {
    const QMetaObject &type = Preferences::staticMetaObject;
    QList<QMetaProperty> kept;
    for (int at = type.propertyOffset(); at < type.propertyCount(); ++at)
        if (type.property(at).isWritable())
            kept += type.property(at);
    return kept;
}

} // namespace

Preferences::Preferences(QString file, QObject *parent) : QObject(parent), m_file(std::move(file)) {
    load();
    m_saveSoon.setSingleShot(true);
    m_saveSoon.setInterval(1000);
    connect(&m_saveSoon, &QTimer::timeout, this, &Preferences::save);
    for (const auto changed : {&Preferences::lookChanged, &Preferences::frameChanged, &Preferences::panesChanged,
                               &Preferences::placeChanged})
        connect(this, changed, &m_saveSoon, qOverload<>(&QTimer::start));
}

Preferences::~Preferences() {
    if (m_saveSoon.isActive())
        save();
}

bool Preferences::isDark() const {
    if (!m_theme.isEmpty())
        return m_theme == u"dark";
    const QPalette desktop = QGuiApplication::palette();
    return desktop.color(QPalette::Window).lightness() < desktop.color(QPalette::WindowText).lightness();
}

void Preferences::zoomBy(int steps) {
    m_zoomPercent = std::clamp(m_zoomPercent + 10 * steps, leastZoom, mostZoom);
    emit lookChanged();
}

void Preferences::load() {
    const QSettings file(m_file, QSettings::IniFormat);
    for (const QMetaProperty &kept : keptProperties())
        if (QVariant value = file.value(kept.name()); value.convert(kept.metaType()))
            kept.write(this, value);
    m_zoomPercent = std::clamp(m_zoomPercent, leastZoom, mostZoom);
}

void Preferences::save() const {
    QSettings file(m_file, QSettings::IniFormat);
    for (const QMetaProperty &kept : keptProperties())
        file.setValue(kept.name(), kept.read(this));
}

} // namespace coppice
