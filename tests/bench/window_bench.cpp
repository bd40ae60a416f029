// window-bench [MEGABYTES]: the first frame, idling, and search with that much text in the store (default: 1000).
#include "engine/engine_thread.h"
#include "measuring.h"
#include "named_item.h"
#include "support/stored_draft.h"
#include "ui/host/main_window.h"

#include <QGuiApplication>
#include <QProcess>
#include <QQmlComponent>
#include <QQuickItem>
#include <QQuickWindow>
#include <QTest>

using namespace coppice;
using namespace coppice::bench;
using test::must;

namespace {

constexpr char bareView[] = "import QtQuick\nimport QtQuick.Controls.Basic\n"
                            "ApplicationWindow { width: 1280; height: 820; visible: true; Label { text: 'Bare' } }";

void waitForFrame(QQuickWindow &window, const std::function<bool()> &isWanted) {
    QEventLoop loop;
    QObject::connect(&window, &QQuickWindow::frameSwapped, &loop, [&] {
        if (isWanted())
            loop.quit();
    });
    QTimer::singleShot(60'000, &loop, [] { qFatal("The frame never came."); });
    loop.exec();
}

bool hasRows(QQuickWindow &window, const QString &list) {
    const QQuickItem *item = itemNamed(window.contentItem(), list);
    return item && item->property("count").toInt() > 0;
}

// A child process says when it has drawn, so that loading the libraries is timed too.
[[noreturn]] void reportAndEnd() {
    std::puts("drawn");
    std::fflush(stdout);
    std::_Exit(0);
}

[[noreturn]] void drawBareWindow(const QString &file) {
    QQmlEngine views;
    QQmlComponent view(&views, QUrl::fromLocalFile(file));
    waitForFrame(*qobject_cast<QQuickWindow *>(view.create()), [] { return true; });
    reportAndEnd();
}

[[noreturn]] void drawCoppice(const QString &home, SessionId session) {
    const auto engine = must(EngineThread::start(Home::in(home)));
    const auto main = must(MainWindow::open(*engine, {.session = session}));
    QQuickWindow &window = main->window();
    waitForFrame(window,
                 [&] { return hasRows(window, u"sessionList"_s) && itemNamed(window.contentItem(), u"composer"_s); });
    reportAndEnd();
}

void timeFirstFrames(const test::TemporaryStore &t) {
    QFile bare(t.folder.filePath(u"Bare.qml"_s));
    if (!bare.open(QIODevice::WriteOnly) || bare.write(bareView) < 0 || !bare.flush())
        qFatal("Could not write the bare window.");
    const QList<std::pair<QString, QStringList>> launches{
        {u"first frame of a bare window"_s, {u"--bare"_s, bare.fileName()}},
        {u"first usable frame, 2,000 sessions"_s, {u"--coppice"_s, t.folder.path(), u"0"_s}},
        {u"the same, with one of them open"_s, {u"--coppice"_s, t.folder.path(), u"2"_s}}};
    QList<QList<double>> times(launches.size());
    for (int round = 0; round < 11; ++round) {
        for (qsizetype kind = 0; kind < launches.size(); ++kind) {
            QProcess child;
            child.setProcessChannelMode(QProcess::ForwardedErrorChannel);
            times[kind] += timesOf(1, [&] {
                child.start(QCoreApplication::applicationFilePath(), launches[kind].second);
                if (!child.waitForReadyRead(60'000))
                    qFatal("The window was never drawn.");
            });
            child.waitForFinished();
        }
    }
    for (qsizetype kind = 0; kind < launches.size(); ++kind) {
        std::ranges::sort(times[kind]);
        show(launches[kind].first, times[kind]);
    }
}

void timeIdling(QQuickWindow &window) {
    const auto idleFor = [](int milliseconds) {
        QEventLoop loop;
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
        loop.exec();
    };
    idleFor(2000);
    int frames = 0;
    const QObject counter;
    QObject::connect(&window, &QQuickWindow::frameSwapped, &counter, [&] { ++frames; });
    const std::clock_t before = std::clock();
    idleFor(10'000);
    std::printf("idle for 10 s with a session open: %d frames, %.1f ms of CPU\n", frames,
                1000.0 * double(std::clock() - before) / CLOCKS_PER_SEC);
}

void timeSearches(QQuickWindow &window) {
    const auto word = [](quint64 rank) { return QString::fromUtf8(Prose::word(rank)); };
    const QList<std::pair<QString, QString>> searches{{u"the commonest word"_s, word(1)},
                                                      {u"a rare word"_s, word(90'001)},
                                                      {u"two middling words"_s, word(300) + u' ' + word(500)},
                                                      {u"one letter"_s, u"k"_s},
                                                      {u"a phrase"_s, u"\"%1 %2\""_s.arg(word(2), word(3))}};
    QQuickItem *field = itemNamed(window.contentItem(), u"searchField"_s);
    for (const auto &search : searches) {
        QList<double> times;
        for (int run = 0; run < 9; ++run) {
            times += timesOf(1, [&] {
                field->setProperty("text", search.second);
                waitForFrame(window, [&] { return hasRows(window, u"searchHits"_s); });
            });
            field->setProperty("text", QString());
            QTest::qWait(100);
        }
        std::ranges::sort(times);
        show(u"frame with hits for "_s + search.first, times);
    }
}

void fill(const Store &store, qint64 megabytes) {
    constexpr int sessions = 2000;
    constexpr qsizetype messageBytes = 2000;
    Prose prose;
    for (int made = 1; made < sessions; ++made) {
        test::SessionDraft draft({.id = u"none"_s, .api = u"openai-completions"_s, .contextWindow = 1'000'000});
        for (qint64 bytes = 0; bytes < megabytes * 1'000'000 / sessions; bytes += 2 * messageBytes) {
            draft.ask(prose.next(messageBytes));
            draft.reply(prose.next(messageBytes));
        }
        test::storeDraft(store, draft, QString::fromUtf8(prose.next(30)));
    }
}

} // namespace

int main(int argc, char **argv) {
    const QGuiApplication application(argc, argv);
    QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
    qputenv("COPPICE_LOCAL_SERVERS", "");
    const QStringList arguments = QGuiApplication::arguments();
    if (arguments.value(1) == u"--bare")
        drawBareWindow(arguments[2]);
    if (arguments.value(1) == u"--coppice")
        drawCoppice(arguments[2], arguments[3].toInt());

    const test::TemporaryStore t;
    fill(t.store, arguments.value(1, u"1000"_s).toLongLong());
    timeFirstFrames(t);
    const auto engine = must(EngineThread::start(Home::in(t.folder.path())));
    const auto main = must(MainWindow::open(*engine, {.session = 2}));
    main->window().requestActivate();
    timeIdling(main->window());
    timeSearches(main->window());
}
