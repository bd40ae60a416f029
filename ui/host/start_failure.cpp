#include "ui/host/start_failure.h"

#include "base/text.h"
#include "qml_location.h"
#include "ui/host/view_engine.h"

#include <QGuiApplication>
#include <QQmlComponent>

namespace coppice {

void showStartFailure(const QString &message) {
    ViewEngine views;
    QQmlComponent view(&views, QUrl(QString::fromUtf8(qmlMainView)).resolved(QUrl(u"StartFailure.qml"_s)));
    const std::unique_ptr<QObject> window(view.createWithInitialProperties({{u"message"_s, message}}));
    if (window)
        QGuiApplication::exec();
}

} // namespace coppice
