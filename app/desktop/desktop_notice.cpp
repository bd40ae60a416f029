#include "desktop_notice.h"

#include <QDBusConnection>
#include <QDBusMessage>

using namespace Qt::StringLiterals;

namespace coppice {

void showDesktopNotice(const QString &title, const QString &body) {
    const QString service = u"org.freedesktop.Notifications"_s;
    auto call = QDBusMessage::createMethodCall(service, u"/org/freedesktop/Notifications"_s, service, u"Notify"_s);
    constexpr uint replacesNone = 0;
    constexpr int usualTimeout = -1;
    // The service reads the body, but not the title, as markup.
    call.setArguments({u"Coppice"_s, replacesNone, u"coppice"_s, title, body.toHtmlEscaped(), QStringList(),
                       QVariantMap(), usualTimeout});
    QDBusConnection::sessionBus().send(call);
}

} // namespace coppice
