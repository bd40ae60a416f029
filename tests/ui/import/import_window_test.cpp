#include "../../interchange/log_fixture.h"
#include "interchange/watched_folders.h"
#include "support/needs.h"
#include "support/test_registry.h"
#include "ui/harness/test_window.h"

#include <QDropEvent>
#include <QMimeData>

namespace coppice::test {

class ImportWindowTest : public QObject {
    Q_OBJECT

    static Lines chatAbout(const QString &topic) {
        ClaudeLines c{topic};
        return {c.user("u", "", topic), c.reply("a", "u", topic, c.text(u"All about "_s + topic),
                                                "'input_tokens':200000,'output_tokens':0", "claude-opus-4-6")};
    }

    static qsizetype sessionsIn(const TestWindow &ui) { return must(ui.store.sessions().list()).size(); }

    static void drop(const TestWindow &ui, const QString &path) {
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(path)});
        const QPoint place(ui.window().width() / 2, 100);
        const Qt::DropActions actions = Qt::CopyAction | Qt::MoveAction;
        QDragEnterEvent enter(place, actions, &dragged, Qt::LeftButton, Qt::ShiftModifier);
        QCoreApplication::sendEvent(&ui.window(), &enter);
        ui.waitForText(u"Drop logs here"_s);
        ui.screenshot(u"import-drag"_s);
        QDropEvent release(place, actions, &dragged, Qt::LeftButton, Qt::ShiftModifier);
        QCoreApplication::sendEvent(&ui.window(), &release);
        QCOMPARE(release.dropAction(), Qt::CopyAction);
    }

    // With no desktop to lend its own, Qt draws the dialog.
    static void chooseFolder(const TestWindow &ui, const QString &path) {
        ui.click(u"importFolder"_s);
        ui.item(u"Open"_s);
        auto *dialog = ui.window().findChild<QObject *>(u"importFolderDialog"_s);
        dialog->setProperty("selectedFolder", QUrl::fromLocalFile(path));
        QMetaObject::invokeMethod(dialog, "accept");
    }

    static void openImportPage(const TestWindow &ui) {
        ui.press(u"Ctrl+,"_s);
        ui.click(u"settings:import"_s);
    }

private slots:
    void theWelcomePageOffersLogsAndEachStartTakesUpNewOnes() {
        const LogFixture f;
        TestWindow ui;
        QVERIFY(!ui.find(u"importOffer"_s));
        f.write(u"projects/app/1.jsonl"_s, chatAbout(u"hazel"_s));
        qputenv("CLAUDE_CONFIG_DIR", QFile::encodeName(f.logs.path()));
        ui.reopen();
        ui.waitForText(u"1 log, "_s);
        ui.screenshot(u"import-offer"_s);
        QCOMPARE(sessionsIn(ui), 0);

        ui.click(u"acceptImport"_s);
        ui.waitForText(u"At API prices they cost $1.00"_s);
        ui.waitUntil([&] { return ui.shows(u"hazel"_s) && !ui.find(u"importOffer"_s); });
        ui.screenshot(u"import-done"_s);
        ui.click(u"importedCosts"_s);
        ui.waitForText(u"API equivalent"_s);

        QFile::remove(f.logs.filePath(u"projects/app/1.jsonl"_s));
        f.write(u"projects/app/2.jsonl"_s, chatAbout(u"willow"_s));
        ui.reopen();
        ui.waitUntil([&] { return ui.shows(u"hazel"_s) && ui.shows(u"willow"_s); });
    }

    void aDeclinedOfferStaysAwayAndTheFolderCanStillBeImported() {
        const LogFixture f;
        TestWindow ui;
        f.write(u"projects/app/1.jsonl"_s, chatAbout(u"hazel"_s));
        qputenv("CLAUDE_CONFIG_DIR", QFile::encodeName(f.logs.path()));
        ui.reopen();
        ui.click(u"declineImport"_s);
        ui.waitUntil([&] { return !ui.find(u"importOffer"_s); });

        ui.reopen();
        openImportPage(ui);
        ui.waitForText(u"1 log, "_s);
        ui.press(u"Escape"_s);
        QVERIFY(ui.item(u"welcomePage"_s) && !ui.find(u"importOffer"_s));
        QCOMPARE(sessionsIn(ui), 0);
        openImportPage(ui);
        ui.click(u"importSource"_s);
        ui.waitForText(u"hazel"_s);
    }

    void aChosenFolderIsImportedWithItsTroublesNamedAndWatchedUntilTurnedOff() {
        const LogFixture f;
        TestWindow ui;
        f.write(u"1.jsonl"_s, chatAbout(u"hazel"_s) << "{\"type\":\"us");
        f.writeBytes(u"notes.jsonl"_s, "hello");
        openImportPage(ui);
        chooseFolder(ui, f.logs.path());
        ui.waitForText(u"Imported 1 new session"_s);
        ui.waitForText(u"1.jsonl:3: Skipped a line"_s);
        ui.waitForText(u"notes.jsonl: Skipped"_s);
        ui.waitForText(u"2 logs, "_s);
        ui.screenshot(u"import-page"_s);

        QCOMPARE(must(watchedFolders(ui.store)), QStringList{f.logs.path()});
        ui.click(u"watchSource"_s);
        ui.waitUntil([&] { return !ui.shows(u"2 logs, "_s); });
        QCOMPARE(must(watchedFolders(ui.store)), QStringList());
    }

    void aDroppedLogOpensAndGoesOn() {
        const LogFixture f;
        TestWindow ui;
        drop(ui, f.writeBytes(u"photo.png"_s, "PNG"));
        ui.waitForText(u"Nothing could be imported."_s);
        drop(ui, f.write(u"a 100% #1.jsonl"_s, chatAbout(u"hazel"_s)));
        ui.waitForText(u"All about hazel"_s);
        ui.screenshot(u"import-dropped"_s);

        ui.click(u"Choose a model"_s);
        ui.click(u"offer:scripted"_s);
        ui.waitUntil([&] { return ui.session().modelName() == u"scripted"; });
        ui.say(u"And willow?"_s);
        QVERIFY(ui.model.lastTurn().holds("All about hazel") && ui.model.lastTurn().holds("And willow?"));
    }

    void anOpenSessionShowsWhatItsLogHasGained() {
        const LogFixture f;
        TestWindow ui;
        const Lines lines = chatAbout(u"hazel"_s);
        drop(ui, f.write(u"1.jsonl"_s, lines.first(1)));
        QCOMPARE(ui.session().tree().nodes().size(), 2);
        drop(ui, f.write(u"1.jsonl"_s, lines));
        ui.waitForText(u"All about hazel"_s);
    }

    void anImportShowsItsProgressAndCanBeStopped() {
        const LogFixture f;
        TestWindow ui;
        constexpr int logs = 40;
        for (int number = 0; number < logs; ++number)
            f.write(u"%1.jsonl"_s.arg(number), chatAbout(u"topic %1"_s.arg(number)));
        // While this holds the store, the import can write nothing.
        must(ui.store.atomically([&] {
            drop(ui, f.logs.path());
            ui.item(u"importProgress"_s);
            ui.screenshot(u"import-running"_s);
            ui.click(u"stopImport"_s);
            ui.waitForText(u"Stopping…"_s);
            return Result<void>();
        }));
        ui.waitForText(u"The next import takes up the rest."_s);
        QVERIFY(sessionsIn(ui) < logs && !ui.find(u"importProgress"_s));
        QCOMPARE(must(watchedFolders(ui.store)), QStringList());
        drop(ui, f.logs.path());
        ui.waitUntil([&] { return sessionsIn(ui) == logs; });
    }

    void aSessionIsExportedAndTheStoreBackedUp() {
        const LogFixture f;
        TestWindow ui;
        const auto restoreHome = qScopeGuard([home = qgetenv("HOME")] { qputenv("HOME", home); });
        qputenv("HOME", QFile::encodeName(f.logs.path()));
        ui.say(u"What is a coppice?"_s);
        ui.send(u"/export"_s);
        ui.item(u"exportAs-html"_s);
        ui.screenshot(u"export"_s);
        ui.click(u"exportAs-coppice"_s);
        ui.click(u"Save"_s);
        ui.waitForText(u"Exported to "_s + f.logs.filePath(u"what-is-a-coppice.coppice.jsonl"_s));
        QVERIFY(f.shape(f.import().newSessions.value(0)).endsWith(u"What is a coppice? > Noted."));

        openImportPage(ui);
        ui.click(u"backUp"_s);
        ui.click(u"Save"_s);
        ui.waitForText(u"Backed up to "_s);
        const Store copy =
            must(Store::open(f.logs.filePath(QDir(f.logs.path()).entryList({u"coppice-*.db"_s}).value(0))));
        QCOMPARE(must(copy.sessions().list()).value(0).title, u"What is a coppice?"_s);
    }

    void everyRealLogOpens() {
        COPPICE_NEEDS(fixturePath(u"logs"_s));
        TestWindow ui;
        drop(ui, fixturePath(u"logs"_s));
        ui.waitForText(u"Imported 40 new sessions"_s);
        ui.screenshot(u"samples"_s);
        for (const SessionInfo &info : must(ui.store.sessions().list())) {
            ui.open(info.id);
            QCOMPARE(ui.session().viewed(), info.leaf);
            QCOMPARE(ui.session().tree().nodes().size(), info.lastEntry);
            if (info.lastEntry > 1)
                ui.waitUntil([&] {
                    return ui.item(u"transcript"_s)->property("list").value<QObject *>()->property("count").toInt() > 0;
                });
            if (info.lastEntry > 100)
                ui.screenshot(u"sample-%1"_s.arg(info.lastEntry));
        }
    }
};

COPPICE_TEST(ImportWindowTest)

} // namespace coppice::test

#include "import_window_test.moc"
