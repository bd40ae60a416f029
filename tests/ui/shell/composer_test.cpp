#include "support/test_registry.h"
#include "ui/harness/test_window.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace coppice::test {
namespace {

QString composed(const TestWindow &ui) {
    return ui.item(u"composer"_s)->property("text").toString();
}

QString fileWith(const TestWindow &ui, const QString &name, const QByteArray &bytes) {
    QFile file(ui.folder.filePath(name));
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Could not write %s", qUtf8Printable(name));
    return file.fileName();
}

void dropOnComposer(const TestWindow &ui, const QString &path) {
    QMimeData held;
    held.setUrls({QUrl::fromLocalFile(path)});
    const QPoint point = ui.item(u"composer"_s)->mapToScene({20, 10}).toPoint();
    QDragEnterEvent enter(point, Qt::CopyAction, &held, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&ui.window(), &enter);
    QDropEvent drop(point, Qt::CopyAction, &held, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&ui.window(), &drop);
}

// The turn runs until the server is released.
void startHeldTurn(TestWindow &ui) {
    ui.model.server.enqueue(chatReply({"A slow reply in several words."}).heldAt(3));
    ui.send(u"Begin"_s);
    ui.waitUntil([&] { return ui.model.server.heldCount() == 1; });
    ui.item(u"stop"_s);
}

} // namespace

class ComposerTest : public QObject {
    Q_OBJECT

private slots:
    void sendsSeveralLinesAsTyped() {
        TestWindow ui;
        ui.type(u"one"_s);
        ui.press(u"Shift+Return"_s);
        ui.say(u"twø"_s);
        QVERIFY(ui.model.lastTurn().holds("one\\ntwø"));
        QCOMPARE(composed(ui), QString());
    }

    void sendsNothingBlank() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        ui.type(u"  "_s);
        QVERIFY(!ui.item(u"send"_s)->isEnabled());
        ui.press(u"Return"_s);
        QCOMPARE(composed(ui), u"  "_s);
    }

    void leavesEnterToAnInputMethod() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        ui.type(u"a"_s);
        QInputMethodEvent composing(u"にほん"_s, {});
        QCoreApplication::sendEvent(ui.item(u"composer"_s), &composing);
        ui.press(u"Return"_s);
        QVERIFY(composed(ui).startsWith(u'a'));
        QInputMethodEvent committed;
        committed.setCommitString(u"日本"_s);
        QCoreApplication::sendEvent(ui.item(u"composer"_s), &committed);
        ui.say({});
        QCOMPARE(ui.model.lastTurn().lastText(), u"a日本"_s);
    }

    void recallsHistoryButNeverReplacesTyping() {
        TestWindow ui;
        ui.say(u"first"_s);
        ui.say(u"second"_s);
        for (const auto &[key, text] :
             {std::pair{u"Up"_s, u"second"_s}, {u"Up"_s, u"first"_s}, {u"Down"_s, u"second"_s}, {u"Down"_s, {}}}) {
            ui.press(key);
            QTRY_COMPARE(composed(ui), text);
        }
        ui.type(u"new"_s);
        ui.press(u"Up"_s);
        QCOMPARE(composed(ui), u"new"_s);
    }

    void storesTheDraftAndTheQueueWhileTheWindowRuns() {
        TestWindow ui;
        startHeldTurn(ui);
        ui.type(u"queued"_s);
        ui.press(u"Alt+Return"_s);
        ui.type(u"typed"_s);
        QTRY_COMPARE(must(ui.store.sessions().draft(ui.session().id())), u"queued\n\ntyped"_s);
        ui.reopen();
        QTRY_COMPARE(composed(ui), u"queued\n\ntyped"_s);
    }

    void storesUnsentAttachmentsWhileTheWindowRuns() {
        TestWindow ui;
        startHeldTurn(ui);
        const auto stored = [&] { return must(ui.store.sessions().draftAttachments(ui.session().id())); };
        dropOnComposer(ui, fileWith(ui, u"queued.txt"_s, "QUEUED"));
        ui.item(u"queued.txt"_s);
        ui.press(u"Alt+Return"_s);
        QImage picture(60, 40, QImage::Format_RGB32);
        picture.fill(Qt::darkCyan);
        QGuiApplication::clipboard()->setImage(picture);
        ui.press(u"Ctrl+V"_s);
        ui.waitUntil([&] { return stored().size() == 2; });

        ui.reopen();
        ui.item(u"queued.txt"_s);
        ui.item(u"attachment:1"_s);
        ui.send(u"Look"_s);
        ui.waitUntil([&] { return !ui.model.requests(Purpose::Turn).isEmpty(); });
        QVERIFY(ui.model.lastTurn().holds("QUEUED") && ui.model.lastTurn().holds("data:image/png;base64,"));
        ui.waitUntil([&] { return stored().isEmpty(); });
    }

    void keepsADraftForEachSession() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        const SessionId session = ui.session().id();
        ui.type(u"for this one"_s);
        ui.press(u"Ctrl+N"_s);
        QCOMPARE(composed(ui), QString());
        ui.type(u"for the next"_s);
        ui.click(u"session:%1"_s.arg(session));
        QCOMPARE(composed(ui), u"for this one"_s);
        ui.press(u"Ctrl+N"_s);
        QCOMPARE(composed(ui), u"for the next"_s);
    }

    void completesFiles() {
        TestWindow ui;
        fileWith(ui, u"src/lexer.cpp"_s, "x");
        fileWith(ui, u"docs/all exercises.md"_s, "x");
        ui.say(u"Hello"_s);
        ui.type(u"Read @lex"_s);
        ui.item(u"docs/all exercises.md"_s);
        ui.screenshot(u"complete-file"_s);
        ui.type(u"er.c"_s);
        ui.waitUntil([&] { return ui.find(u"src/lexer.cpp"_s) && !ui.find(u"docs/all exercises.md"_s); });
        ui.press(u"Tab"_s);
        ui.type(u"and @exercis"_s);
        ui.waitUntil([&] { return ui.find(u"docs/all exercises.md"_s) && !ui.find(u"src/lexer.cpp"_s); });
        ui.press(u"Return"_s);
        QCOMPARE(composed(ui), u"Read @src/lexer.cpp and @\"docs/all exercises.md\" "_s);
    }

    void runsCommandsAndSendsWhatOnlyLooksLikeOne() {
        TestWindow ui;
        for (quint32 turn = 1; turn <= 4; ++turn)
            ui.say(QString::fromUtf8(prose(2000, turn)));
        ui.type(u"/co"_s);
        ui.item(u"/context"_s);
        ui.screenshot(u"complete-command"_s);
        ui.press(u"Esc"_s);
        QVERIFY(!ui.find(u"completions"_s));
        ui.type(u"nt"_s);
        ui.press(u"Return"_s);
        ui.item(u"promptParts"_s);
        ui.screenshot(u"context-tab"_s);

        ui.say(u"/compact keep the LEXER"_s);
        QVERIFY(ui.model.requests(Purpose::Summary).last().holds("keep the LEXER"));
        ui.say(u"/etc is full"_s);
        QCOMPARE(ui.model.lastTurn().lastText(), u"/etc is full"_s);
    }

    void attachesPastedPicturesAndDroppedFiles() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        auto *draft = ui.item(u"composer"_s)->property("draft").value<QAbstractItemModel *>();
        const QAbstractItemModelTester tester(draft);
        QImage picture(60, 40, QImage::Format_RGB32);
        picture.fill(Qt::darkCyan);
        QGuiApplication::clipboard()->setImage(picture);
        ui.press(u"Ctrl+V"_s);
        ui.item(u"Pasted picture"_s);
        dropOnComposer(ui, fileWith(ui, u"unwanted.txt"_s, "UNWANTED"));
        ui.item(u"unwanted.txt"_s);
        dropOnComposer(ui, fileWith(ui, u"notes.txt"_s, "\xff\xfeN\0O\0T\0E\0"_ba));
        ui.item(u"notes.txt"_s);
        ui.screenshot(u"attachments"_s);
        ui.click(u"detach:1"_s);
        ui.say(u"Look"_s);
        QVERIFY(ui.model.lastTurn().holds("data:image/png;base64,"));
        QVERIFY(ui.model.lastTurn().holds("NOTE") && !ui.model.lastTurn().holds("UNWANTED"));
        QCOMPARE(draft->rowCount(), 0);

        ui.press(u"Ctrl+E"_s);
        QTRY_COMPARE(composed(ui), u"Look"_s);
        QCOMPARE(draft->rowCount(), 2);
    }

    void attachesAFileFromItsDialogAfterACancelledTry() {
        TestWindow ui;
        fileWith(ui, u"notes.txt"_s, "NOTE");
        ui.click(u"attach"_s);
        ui.click(u"Cancel"_s);
        ui.waitUntil([&] { return !ui.window().findChild<QObject *>(u"attachDialog"_s); });
        QVERIFY(!ui.find(u"attachment:0"_s));
        ui.click(u"attach"_s);
        ui.click(u"notes.txt"_s);
        ui.click(u"Open"_s);
        ui.item(u"attachment:0"_s);
        ui.say(u"Look"_s);
        QVERIFY(ui.model.lastTurn().holds("NOTE"));
    }

    void namesAFileThatCannotBeAttached() {
        TestWindow ui;
        dropOnComposer(ui, fileWith(ui, u"program.bin"_s, "\177ELF\0\0\0\1\0\0\2"_ba));
        ui.item(u"toast"_s);
        QVERIFY(ui.shows(u"program.bin"_s));
        QVERIFY(!ui.find(u"attachment:0"_s));
    }

    void saysBeforehandWhatWillNotFit() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        ui.paste(QString::fromUtf8(prose(60'000)));
        ui.item(u"fitWarning"_s);
        ui.screenshot(u"will-not-fit"_s);
        ui.press(u"Ctrl+A"_s);
        ui.type(u"short"_s);
        ui.waitUntil([&] { return !ui.find(u"fitWarning"_s); });
    }

    void editsTheQueueWhileATurnRuns() {
        TestWindow ui;
        startHeldTurn(ui);
        for (const QString &text : {u"ALPHA"_s, u"BETA"_s, u"GAMMA"_s, u"DELTA"_s}) {
            ui.type(text);
            ui.press(u"Alt+Return"_s);
        }
        const auto waitForQueue = [&](const Utf8 &expected) {
            ui.waitUntil([&] {
                Utf8 initials;
                for (const event::QueuedMessage &message : ui.session().turn()->queue())
                    initials += message.steers ? textOf(message.blocks).left(1) + '!' : textOf(message.blocks).left(1);
                return initials == expected;
            });
        };
        waitForQueue("ABGD");
        const QAbstractItemModelTester tester(ui.item(u"queue"_s)->property("model").value<QAbstractItemModel *>());
        ui.click(u"queueRemove:0"_s);
        waitForQueue("BGD");
        ui.click(u"queueUp:1"_s);
        waitForQueue("GBD");
        ui.click(u"queueEdit:2"_s);
        waitForQueue("GB");
        QCOMPARE(composed(ui), u"DELTA"_s);
        ui.press(u"Return"_s);
        waitForQueue("GBD!");
        ui.screenshot(u"queue"_s);
        ui.click(u"queueSteers:2"_s);
        waitForQueue("GBD");

        ui.model.server.release();
        ui.waitUntil([&] { return ui.model.requests(Purpose::Turn).size() == 3 && !ui.session().turn()->isRunning(); });
        QStringList asked;
        for (const Seen &request : ui.model.requests(Purpose::Turn))
            asked += request.lastText();
        QCOMPARE(asked, (QStringList{u"GAMMA"_s, u"BETA"_s, u"DELTA"_s}));
        QTRY_COMPARE(must(ui.store.sessions().draft(ui.session().id())), QString());
    }

    void escapeClosesAPopupBeforeItStops() {
        TestWindow ui;
        startHeldTurn(ui);
        ui.press(u"Ctrl+K"_s);
        ui.press(u"Esc"_s);
        QVERIFY(!ui.find(u"paletteField"_s));
        ui.type(u"/"_s);
        ui.item(u"completions"_s);
        ui.press(u"Esc"_s);
        QVERIFY(!ui.find(u"completions"_s));
        QVERIFY(ui.session().turn()->isRunning());
        ui.press(u"Esc"_s);
        ui.waitUntil([&] { return ui.model.server.requests().first().abandoned && !ui.find(u"stop"_s); });
    }

    void showsAServersErrorWithARetry() {
        TestWindow ui;
        ui.model.server.enqueue(ScriptedReply::error(404, u"No model is called that."_s));
        ui.say(u"Hello"_s);
        ui.waitForText(u"No model is called that."_s);
        ui.screenshot(u"error"_s);
        ui.click(u"Retry"_s);
        ui.waitForText(u"Noted."_s);
    }
};

COPPICE_TEST(ComposerTest)

} // namespace coppice::test

#include "composer_test.moc"
