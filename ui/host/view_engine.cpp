#include "ui/host/view_engine.h"

#include "base/text.h"
#include "qml_location.h"

#include <QFile>
#include <QFileSelector>
#include <QNetworkAccessManager>
#include <QNetworkRequest>
#include <QPainter>
#include <QQmlAbstractUrlInterceptor>
#include <QQmlNetworkAccessManagerFactory>
#include <QQuickImageProvider>
#include <QQuickStyle>
#include <QSvgRenderer>

// Generated. Nothing else refers to these two, so the linker would leave them out of a program.
void qml_register_types_Coppice(); // NOLINT(readability-identifier-naming)
static void registerModule() {
    Q_INIT_RESOURCE(icons);
#ifdef COPPICE_COMPILED_VIEWS
    Q_INIT_RESOURCE(qmlcache_ui); // or Qt 6.8 leaves the bytecode unlinked, and compiles each view at its first use
#endif
    qml_register_types_Coppice();
}

namespace coppice {
namespace {

// Draws "image://icon/NAME/RRGGBB" from Bootstrap Icons.
class IconProvider : public QQuickImageProvider {
public:
    IconProvider() : QQuickImageProvider(Image) {}

    QImage requestImage(const QString &id, QSize *size, const QSize &requestedSize) override {
        QFile file(u":/icons/%1.svg"_s.arg(id.section(u'/', 0, 0)));
        if (!file.open(QIODevice::ReadOnly))
            return {};
        QSvgRenderer renderer(file.readAll().replace("currentColor", '#' + id.section(u'/', 1).toLatin1()));
        *size = requestedSize.isEmpty() ? renderer.defaultSize() : requestedSize;
        QImage image(*size, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        renderer.render(&painter);
        return image;
    }
};

// A second guard: should a model's text ever become markup, it still fetches nothing.
class NoNetwork : public QNetworkAccessManager {
public:
    using QNetworkAccessManager::QNetworkAccessManager;

protected:
    QNetworkReply *createRequest(Operation operation, const QNetworkRequest &request, QIODevice *) override {
        const bool holdsItsData = request.url().scheme() == u"data"; // as an attachment's thumbnail does
        return QNetworkAccessManager::createRequest(operation, holdsItsData ? request : QNetworkRequest(), nullptr);
    }
};

class NoNetworkFactory : public QQmlNetworkAccessManagerFactory {
public:
    QNetworkAccessManager *create(QObject *parent) override { return new NoNetwork(parent); }
};

// Qt's own file dialogs follow the palette only in this style. QQmlFileSelector would look at every view of the start.
class FusionDialogs : public QQmlAbstractUrlInterceptor {
public:
    FusionDialogs() { m_selector.setExtraSelectors({u"Fusion"_s}); }

    QUrl intercept(const QUrl &url, DataType type) override {
        return type == QmlFile && url.path().contains(u"/QtQuick/Dialogs/") ? m_selector.select(url) : url;
    }

private:
    QFileSelector m_selector;
};

} // namespace

ViewEngine::ViewEngine() {
    [[maybe_unused]] static const bool prepared = [] {
        QQuickStyle::setStyle(u"Fusion"_s);
        ::registerModule();
        return true;
    }();
    static FusionDialogs fusionDialogs;
    addUrlInterceptor(&fusionDialogs);
    static NoNetworkFactory noNetwork;
    setNetworkAccessManagerFactory(&noNetwork);
    addImportPath(QString::fromUtf8(qmlImportPath));
    addImageProvider(u"icon"_s, new IconProvider);
}

} // namespace coppice
