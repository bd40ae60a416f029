#include "support/stored_draft.h"
#include "support/test_registry.h"
#include "ui/host/start_failure.h"

#include <QGuiApplication>
#include <QProcess>
#include <QQuickWindow>
#include <QTest>

namespace coppice::test {
namespace {

// The exit status, and what it complained of.
std::pair<int, QString> runDesktopProgram(const TemporaryStore &home, const QStringList &arguments,
                                          const QString &platform = u"offscreen"_s) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"COPPICE_HOME"_s, home.folder.path());
    environment.remove(u"DISPLAY"_s);
    environment.remove(u"WAYLAND_DISPLAY"_s);
    environment.insert(u"QT_QPA_PLATFORM"_s, platform);
    environment.insert(u"XDG_RUNTIME_DIR"_s, home.folder.path());
    QProcess program;
    program.setProcessEnvironment(environment);
    program.start(QString::fromUtf8(COPPICE_BIN_DIR "/coppice"), arguments);
    program.waitForFinished(120'000);
    return {program.exitCode(), QString::fromUtf8(program.readAllStandardError())};
}

} // namespace

class ProgramTest : public QObject {
    Q_OBJECT

private slots:
    void savesAScreenshotOfTheSession() {
        const TemporaryStore home;
        SessionDraft draft({.id = u"any"_s, .api = u"openai-completions"_s, .contextWindow = 8192});
        draft.chat(3);
        const QString session = QString::number(storeDraft(home.store, draft));
        const QString welcome = home.folder.filePath(u"welcome.png"_s);
        const QString opened = home.folder.filePath(u"opened.png"_s);
        QCOMPARE(runDesktopProgram(home, {u"--screenshot"_s, welcome}), std::pair(0, QString()));
        QCOMPARE(runDesktopProgram(home, {u"--session"_s, session, u"--screenshot"_s, opened}),
                 std::pair(0, QString()));
        QVERIFY(QImage(opened).width() >= 900);
        QVERIFY(QImage(opened) != QImage(welcome));
    }

    // A view that names a dialog's type makes every start load four more libraries.
    void startsWithoutLoadingFileDialogs() {
        const TemporaryStore home;
        qputenv("QML_IMPORT_TRACE", "1");
        const QString imports = runDesktopProgram(home, {u"--screenshot"_s, home.folder.filePath(u"a.png"_s)}).second;
        qunsetenv("QML_IMPORT_TRACE");
        QVERIFY(imports.contains(u"QtQuick.Layouts"));
        QVERIFY(!imports.contains(u"QtQuick.Dialogs"));
    }

    void refusesWithAReason_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("reason");
        QTest::newRow("unknown option") << QStringList{"--sesion"} << 2 << "sesion";
        QTest::newRow("not a number") << QStringList{"--session", "latest"} << 2 << "takes a number";
        QTest::newRow("no such session") << QStringList{"--session", "99", "--screenshot", "a.png"} << 1 << "99";
        QTest::newRow("no such folder") << QStringList{"--screenshot", "not/there.png"} << 1 << "not/there.png";
    }
    void refusesWithAReason() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, reason);
        const auto [status, complaint] = runDesktopProgram({}, arguments);
        QTEST(status, "status");
        QVERIFY2(complaint.contains(reason), qUtf8Printable(complaint));
    }

    void pointsToTheTerminalWhenThereIsNoDisplay() {
        QCOMPARE(runDesktopProgram({}, {u"--version"_s}, {}), std::pair(0, QString()));
        const auto [status, complaint] = runDesktopProgram({}, {}, {});
        QCOMPARE(status, 1);
        QVERIFY2(complaint.contains(u"coppice-cli chat"), qUtf8Printable(complaint));
    }

    void showsWhyItCannotStart() {
        QTest::failOnWarning(QRegularExpression(u".*"_s));
        qputenv("QT_QUICK_BACKEND", "software");
        QString shown;
        QTimer::singleShot(0, this, [&] {
            QWindow *window = QGuiApplication::topLevelWindows().constFirst();
            shown = window->property("message").toString();
            window->close();
        });
        showStartFailure(u"The store is damaged."_s);
        QCOMPARE(shown, u"The store is damaged."_s);
    }
};

COPPICE_TEST(ProgramTest)

} // namespace coppice::test

#include "program_test.moc"
