#include "base/system.h"
#include "desktop_notice.h"
#include "engine/engine_thread.h"
#include "ui/host/main_window.h"
#include "ui/host/start_failure.h"

#include <QCommandLineParser>
#include <QGuiApplication>
#include <QIcon>
#include <QQuickWindow>
#include <QTimer>

#include <cstdio>
#include <memory>

namespace coppice {
namespace {

// The window has loaded once its session has opened and it has drawn nothing new for a moment.
Result<void> saveScreenshot(MainWindow &main, const QString &file) {
    const Workspace &workspace = main.workspace();
    QEventLoop loop;
    QTimer quiet;
    quiet.callOnTimeout(&loop, [&] {
        if (workspace.current() || workspace.wantedSession() == 0 || !workspace.openError().isEmpty())
            loop.quit();
    });
    QObject::connect(&main.window(), &QQuickWindow::frameSwapped, &quiet, qOverload<>(&QTimer::start));
    quiet.start(300);
    QTimer::singleShot(20'000, &loop, &QEventLoop::quit);
    loop.exec();
    if (!workspace.openError().isEmpty())
        return failure(ErrorCode::NotFound, workspace.openError());
    if (!main.window().grabWindow().save(file))
        return failure(ErrorCode::Storage, u"Could not write the screenshot to %1."_s.arg(file));
    return {};
}

Result<void> runDesktop(const QStringList &arguments) {
    QCommandLineParser parser;
    parser.setApplicationDescription(u"A window for long agent sessions with local or hosted models."_s);
    const QCommandLineOption help = parser.addHelpOption();
    const QCommandLineOption version = parser.addVersionOption();
    const QCommandLineOption session(u"session"_s, u"Open this session."_s, u"ID"_s);
    const QCommandLineOption screenshot(u"screenshot"_s, u"Save the window once it has loaded, and quit."_s,
                                        u"FILE.png"_s);
    parser.addOptions({session, screenshot});
    if (!parser.parse(arguments))
        return failure(ErrorCode::Usage, parser.errorText());
    if (parser.isSet(help))
        parser.showHelp();
    if (parser.isSet(version))
        parser.showVersion();
    if (!parser.positionalArguments().isEmpty())
        return failure(ErrorCode::Usage, u"Unexpected argument \"%1\"."_s.arg(parser.positionalArguments().first()));
    if (parser.isSet(session) && parser.value(session).toInt() <= 0)
        return failure(ErrorCode::Usage, u"--session takes a number that coppice-cli sessions lists."_s);
    if (!hasDisplay())
        return failure(ErrorCode::NotFound, u"There is no display. coppice-cli chat works in a terminal."_s);

    QGuiApplication::setWindowIcon(QIcon(u":/icon/coppice.svg"_s));
    const auto engine = EngineThread::start(Home::fromEnvironment());
    if (!engine && !parser.isSet(screenshot))
        showStartFailure(engine.error().message);
    if (!engine)
        return failure(engine.error());
    const auto main = MainWindow::open(**engine, {.session = parser.value(session).toInt()});
    if (!main)
        return failure(main.error());
    if (parser.isSet(screenshot))
        return saveScreenshot(**main, parser.value(screenshot));
    QObject::connect((*main)->workspace().attention(), &Attention::noticeWanted, &showDesktopNotice);
    QGuiApplication::exec();
    return {};
}

} // namespace
} // namespace coppice

int main(int argc, char **argv) {
    using namespace Qt::StringLiterals;
    // Qt would take --session for its own option of that name, so it is shown none of the arguments.
    const QStringList arguments(argv, argv + argc);
    int programOnly = 1;
    // Without a display, a QGuiApplication aborts before --help or a plain complaint can be printed.
    const std::unique_ptr<QCoreApplication> application = coppice::hasDisplay()
                                                              ? std::make_unique<QGuiApplication>(programOnly, argv)
                                                              : std::make_unique<QCoreApplication>(programOnly, argv);
    QGuiApplication::setApplicationName(u"coppice"_s);
    QGuiApplication::setApplicationDisplayName(u"Coppice"_s);
    QGuiApplication::setApplicationVersion(u"" COPPICE_VERSION ""_s);
    QGuiApplication::setDesktopFileName(u"coppice"_s);
    const auto outcome = coppice::runDesktop(arguments);
    if (outcome)
        return 0;
    std::fprintf(stderr, "coppice: %s\n", qUtf8Printable(outcome.error().message));
    return outcome.error().code == coppice::ErrorCode::Usage ? 2 : 1;
}
