// The transcript and the tree on a session of 100,000 entries, beside a bare Qt Quick list. Each is measured in a
// process of its own, so that its memory is its own; the first process holds the store and plays the model.
#include "coding_session.h"
#include "engine/engine_thread.h"
#include "measuring.h"
#include "named_item.h"
#include "support/scripted_server.h"
#include "support/stored_draft.h"
#include "ui/host/main_window.h"
#include "ui/transcript/transcript_model.h"
#include "ui/tree/tree_model.h"

#include <QGuiApplication>
#include <QProcess>
#include <QQmlComponent>
#include <QQuickItem>
#include <QQuickWindow>
#include <QTest>

#include <ctime>

namespace coppice::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Condition = std::function<bool()>;

constexpr int scrollSteps = 400;
constexpr int jumps = 100;
constexpr int opens = 5;

constexpr char bareList[] = R"(
import QtQuick
Window {
    required property list<string> texts
    readonly property ListView list: view
    width: 1280; height: 820; visible: true
    ListView {
        id: view
        x: 280; width: 720; height: 820; reuseItems: true
        delegate: Text {
            required property int index
            width: 720; wrapMode: Text.Wrap; textFormat: Text.PlainText
            font.family: "Inter"; font.pixelSize: 14
            text: texts[index % texts.length]
        }
    }
})";

void waitUntil(const Condition &condition) {
    const QDeadlineTimer deadline(std::chrono::seconds(60));
    QTimer wakeUp;
    wakeUp.start(50);
    while (!condition()) {
        if (deadline.hasExpired())
            qFatal("Waited in vain.");
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

void rest(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

// From when an input is due to the first frame that shows all of its effect, so that a busy thread counts against it.
class FrameTimes {
public:
    explicit FrameTimes(QQuickWindow &window) : m_window(window) {}

    void take(const std::function<void()> &act, const Condition &isComplete = [] { return true; }) {
        constexpr std::chrono::milliseconds pause(8);
        const Clock::time_point due = Clock::now() + pause;
        rest(pause);
        std::optional<Clock::time_point> shown;
        act();
        const QObject listener;
        QObject::connect(&m_window, &QQuickWindow::frameSwapped, &listener, [&] {
            if (!shown && isComplete())
                shown = Clock::now();
        });
        waitUntil([&] {
            if (!shown && isComplete())
                m_window.update();
            return shown.has_value();
        });
        m_times += std::chrono::duration<double, std::milli>(*shown - due).count();
    }

    void report(const QString &what) {
        std::ranges::sort(m_times);
        show(what, std::exchange(m_times, {}));
    }

private:
    QQuickWindow &m_window;
    QList<double> m_times;
};

void showMemory(const char *when) {
    QFile status(u"/proc/self/status"_s);
    if (!status.open(QIODevice::ReadOnly))
        return;
    const QByteArray text = status.readAll();
    const auto megabytes = [&](const QByteArray &name) {
        return text.mid(text.indexOf(name) + name.size(), 12).simplified().split(' ').first().toDouble() * 1024 / 1e6;
    };
    std::printf("%-52s %4.0f MB resident, %.0f MB at most\n", when, megabytes("VmRSS:"), megabytes("VmHWM:"));
}

void measureBareList() {
    QRandomGenerator random(1);
    QStringList texts;
    for (int text = 0; text < 512; ++text)
        texts += QString::fromUtf8(test::sampleMarkdown(1500, text).left(random.bounded(60, 1500)));
    QQuickWindow::setTextRenderType(QQuickWindow::NativeTextRendering);
    QQmlEngine engine;
    QQmlComponent component(&engine);
    component.setData(bareList, {});
    const std::unique_ptr<QQuickWindow> window(
        qobject_cast<QQuickWindow *>(component.createWithInitialProperties({{u"texts"_s, texts}})));
    waitUntil([&] { return window->isExposed(); });
    auto *list = window->property("list").value<QObject *>();
    const auto jumpTo = [&](int row) {
        QMetaObject::invokeMethod(list, "positionViewAtIndex", Q_ARG(int, row), Q_ARG(int, 0));
    };

    FrameTimes frames(*window);
    for (int open = 0; open < opens; ++open) {
        list->setProperty("model", 0);
        frames.take([&] {
            list->setProperty("model", 100'000);
            jumpTo(99'999);
        });
    }
    frames.report(u"Bare list: open 100,000 rows"_s);
    for (int step = 0; step < scrollSteps; ++step)
        frames.take([&] { list->setProperty("contentY", list->property("contentY").toReal() - 90); });
    frames.report(u"Bare list: scroll"_s);
    for (int jump = 0; jump < jumps; ++jump)
        frames.take([&] { jumpTo(random.bounded(100'000)); });
    frames.report(u"Bare list: jump"_s);
    showMemory("Bare list: memory");
}

class LongSession {
public:
    LongSession(EngineThread &engine, SessionId session) : m_main(test::must(MainWindow::open(engine))), m_id(session) {
        m_window.requestActivate();
        waitUntil([&] { return m_window.isExposed() && m_window.isActive(); });
    }

    void measureOpening() {
        for (int open = 0; open < opens; ++open) {
            m_main->workspace().closeSession(m_id);
            rest(std::chrono::milliseconds(300));
            m_frames.take([&] { m_main->workspace().openSession(int(m_id)); },
                          [&] { return m_main->workspace().current() && showsAll(); });
            if (open == 0) {
                rest(std::chrono::milliseconds(1000));
                showMemory("Memory with the session open");
            }
        }
        m_frames.report(u"Open 100,000 entries with 1,000 branches"_s);
        rest(std::chrono::milliseconds(1000));
    }

    void measureScrolling() {
        for (int step = 0; step < scrollSteps; ++step)
            m_frames.take([&] { turnWheel(120); });
        m_frames.report(u"Scroll"_s);
    }

    void measureBranchClicks() {
        QRandomGenerator random(1);
        QQuickItem *list = item(u"tree"_s);
        for (int jump = 0; jump < jumps; ++jump) {
            int row = 0;
            while (tree().rows()[row].onPath || tree().rows()[row].folded > 0)
                row = random.bounded(tree().rowCount());
            QMetaObject::invokeMethod(list, "positionViewAtIndex", Q_ARG(int, row), Q_ARG(int, 1));
            rest(std::chrono::milliseconds(60));
            QQuickItem *target = nullptr;
            QMetaObject::invokeMethod(list, "itemAtIndex", Q_RETURN_ARG(QQuickItem *, target), Q_ARG(int, row));
            const EntryId entry = tree().rows()[row].node.id;
            const QPoint point = target->mapToScene(target->boundingRect().center()).toPoint();
            m_frames.take([&] { QTest::mouseClick(&m_window, Qt::LeftButton, {}, point); },
                          [&] { return session().viewed() == entry && showsAll(); });
        }
        m_frames.report(u"Click on another branch"_s);
        session().view(int(session().leaf()));
        waitUntil([&] { return showsAll(); });
    }

    void measureStreaming() {
        item(u"composer"_s)->forceActiveFocus();
        int letters = 0;
        duringAReply([&] { QTest::keyClick(&m_window, "type on "[letters++ % 8]); });
        m_frames.report(u"Type while 100 kB stream"_s);
        int steps = 0;
        duringAReply([&] { turnWheel(steps++ % 100 < 60 ? 120 : -120); });
        m_frames.report(u"Scroll while 100 kB stream"_s);
        showMemory("Memory after all of this");
    }

    void measureIdling() {
        item(u"transcript"_s)->forceActiveFocus(); // a caret would blink
        rest(std::chrono::milliseconds(1000));
        const std::clock_t before = std::clock();
        rest(std::chrono::milliseconds(3000));
        std::printf("%-52s %.1f ms\n", "Processor time in 3 s of idling",
                    double(std::clock() - before) * 1000 / CLOCKS_PER_SEC);
    }

private:
    QQuickItem *item(const QString &name) {
        QPointer<QQuickItem> &known = m_items[name];
        if (!known)
            known = itemNamed(m_window.contentItem(), name);
        return known;
    }
    SessionViewModel &session() const { return *m_main->workspace().current(); }
    TreeModel &tree() { return *item(u"tree"_s)->property("model").value<TreeModel *>(); }

    bool showsAll() {
        const auto *transcript = item(u"transcript"_s)->property("transcript").value<TranscriptModel *>();
        return !transcript->isLoading() && transcript->rowCount() > 0 && !tree().isLayingOut() &&
               !tree().index(tree().viewedRow()).data(TreeModel::HeadlineRole).toString().isEmpty();
    }

    void turnWheel(int angle) {
        const QPointF at = item(u"transcript"_s)->mapToScene({300, 300});
        QWheelEvent event(at, m_window.mapToGlobal(at), {}, {0, angle}, {}, {}, Qt::NoScrollPhase, false);
        QGuiApplication::sendEvent(&m_window, &event);
    }

    void duringAReply(const std::function<void()> &act) {
        session().send({Text{"Write a lot."}});
        waitUntil([&] { return !session().turn()->stream().isEmpty(); });
        while (session().turn()->isRunning())
            m_frames.take(act);
    }

    std::unique_ptr<MainWindow> m_main;
    QQuickWindow &m_window = m_main->window();
    SessionId m_id;
    FrameTimes m_frames{m_window};
    QHash<QString, QPointer<QQuickItem>> m_items;
};

void measureCoppice(const QString &home, SessionId session) {
    const std::unique_ptr<EngineThread> engine = test::must(EngineThread::start(Home::in(home)));
    LongSession window(*engine, session);
    window.measureOpening();
    window.measureScrolling();
    window.measureBranchClicks();
    window.measureStreaming();
    window.measureIdling();
}

bool runSelf(const QStringList &arguments) {
    QProcess child;
    child.setProcessChannelMode(QProcess::ForwardedChannels);
    QEventLoop loop;
    QObject::connect(&child, &QProcess::finished, &loop, &QEventLoop::quit);
    child.start(QCoreApplication::applicationFilePath(), arguments);
    loop.exec();
    return child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0;
}

bool measureBoth() {
    test::ScriptedServer server(1'000'000);
    quint32 replies = 0;
    server.setHandler([&](const test::ReceivedRequest &) {
        return test::chatReply({.text = test::sampleMarkdown(100'000, ++replies)}).paced(std::chrono::milliseconds(1));
    });
    const QTemporaryDir home;
    const SessionId session =
        storeCodingSession(test::must(Store::open(Home::in(home.path()).storeFile())), server.model(), 100'000, 1);
    qputenv("COPPICE_LOCAL_SERVERS", "");
    return runSelf({u"bare"_s}) && runSelf({home.path(), QString::number(session)});
}

} // namespace
} // namespace coppice::bench

int main(int argc, char **argv) {
    using namespace coppice::bench;
    const QGuiApplication application(argc, argv);
    QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
    const QStringList arguments = QGuiApplication::arguments().sliced(1);
    if (arguments.isEmpty())
        return measureBoth() ? 0 : 1;
    if (arguments.size() == 1)
        measureBareList();
    else
        measureCoppice(arguments[0], arguments[1].toInt());
    return 0;
}
