// Imports a folder into COPPICE_HOME through the real window, and measures how live the window and the engine stay.
#include "engine/engine_thread.h"
#include "measuring.h"
#include "support/temporary_store.h"
#include "ui/host/main_window.h"
#include "ui/import/log_import.h"

#include <QGuiApplication>
#include <QQuickWindow>

using namespace coppice;
using test::must;

int main(int argc, char **argv) {
    const QGuiApplication application(argc, argv);
    qputenv("COPPICE_LOCAL_SERVERS", "");
    const auto engine = must(EngineThread::start(Home::fromEnvironment()));
    const auto main = must(MainWindow::open(*engine));
    auto *logImport = main->window().findChild<LogImport *>();

    QElapsedTimer clock;
    const auto now = [&] { return static_cast<double>(clock.nsecsElapsed()) / 1e6; };
    QList<double> gaps;
    QList<double> writes;
    double lastTick = 0;
    QTimer ticks;
    ticks.setTimerType(Qt::PreciseTimer);
    ticks.callOnTimeout([&] {
        gaps += now() - lastTick;
        lastTick = now();
    });
    QTimer typing;
    typing.callOnTimeout([&] {
        engine->call([&](Engine &running) {
            writes += bench::timesOf(1, [&] { must(running.store().sessions().setDraft(0, QString::number(now()))); });
        });
    });
    QObject::connect(logImport, &LogImport::ended, &application, &QCoreApplication::quit);
    QTimer::singleShot(1000, &application, [&] {
        clock.start();
        ticks.start(5);
        typing.start(300);
        logImport->importFolder(QCoreApplication::arguments().value(1));
    });
    QGuiApplication::exec();

    std::printf("%-26s %7.3f s\n", "first import, in a window", now() / 1000);
    engine->call([](Engine &) {}).waitForFinished();
    std::printf(
        "meanwhile the window stood still for %.0f ms at most, and a write of the engine took %.0f ms at most\n",
        *std::ranges::max_element(gaps), writes.isEmpty() ? 0 : *std::ranges::max_element(writes));
}
