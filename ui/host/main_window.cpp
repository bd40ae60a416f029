#include "ui/host/main_window.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "qml_location.h"

#include <QFontDatabase>
#include <QGuiApplication>
#include <QQmlComponent>
#include <QQuickWindow>
#include <QStyleHints>
#include <QtConcurrentRun>

namespace coppice {

Result<std::unique_ptr<MainWindow>> MainWindow::open(EngineThread &engine, const WindowOptions &options) {
    // The font's own rasteriser is sharper at these sizes than distance fields.
    QQuickWindow::setTextRenderType(QQuickWindow::NativeTextRendering);
    // A steady caret lets an idle window sleep.
    QGuiApplication::styleHints()->setCursorFlashTime(0);
    // The first label would wait for the list of fonts, so it is read while the views load.
    QFuture<void> fonts = QtConcurrent::run([] { QFontDatabase::families(); });
    std::unique_ptr<MainWindow> main(new MainWindow(engine));
    if (options.session != 0)
        main->m_workspace.openSession(int(options.session));
    else
        main->resume(main->m_preferences.lastSession());

    const QUrl mainView(QString::fromUtf8(qmlMainView));
    QVariantMap inputs{{u"workspace"_s, QVariant::fromValue(&main->m_workspace)},
                       {u"preferences"_s, QVariant::fromValue(&main->m_preferences)}};
    QQmlComponent prelude(&main->m_views, mainView.resolved(QUrl(u"Prelude.qml"_s)));
    const QQmlComponent loading(&main->m_views, mainView, QQmlComponent::Asynchronous);
    fonts.waitForFinished();
    main->m_prelude.reset(prelude.createWithInitialProperties(inputs));

    QQmlComponent view(&main->m_views, mainView);
    inputs[u"banner"_s] = options.banner;
    main->m_window.reset(qobject_cast<QQuickWindow *>(view.createWithInitialProperties(inputs)));
    if (!main->m_window)
        return failure(ErrorCode::NotFound, u"The window could not be loaded:\n"_s + view.errorString());
    return main;
}

MainWindow::MainWindow(EngineThread &engine)
    : m_workspace(engine), m_preferences(engine.home().configFolder + u"/window.ini"_s) {
    QObject::connect(&m_workspace, &Workspace::wantedSessionChanged, &m_preferences,
                     [this] { m_preferences.setProperty("lastSession", int(m_workspace.wantedSession())); });
}

MainWindow::~MainWindow() = default;

// A remembered session that has since been deleted is no error.
void MainWindow::resume(SessionId session) {
    if (session == 0)
        return;
    m_workspace.openSession(int(session));
    whenReady(m_workspace.engine().call([session](Engine &engine) { return engine.store().sessions().find(session); }),
              &m_workspace, [this, session](const Result<SessionInfo> &found) {
                  if (!found && found.error().code == ErrorCode::NotFound)
                      m_workspace.closeSession(session);
              });
}

} // namespace coppice
