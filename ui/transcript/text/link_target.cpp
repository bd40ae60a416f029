#include "ui/transcript/text/link_target.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>

namespace coppice {

QString LinkTarget::address() const {
    const QUrl url(m_link);
    return QString::fromLatin1(url.isValid() ? url.toEncoded() : QUrl::toPercentEncoding(m_link, ":/?#@&="));
}

bool LinkTarget::isOpenable() const {
    const QUrl url(m_link);
    return url.isValid() && (url.scheme() == u"https" || url.scheme() == u"http" || url.scheme() == u"mailto");
}

void LinkTarget::open() const {
    if (isOpenable())
        QDesktopServices::openUrl(QUrl(m_link));
}

void LinkTarget::copy() const {
    QGuiApplication::clipboard()->setText(address());
}

} // namespace coppice
