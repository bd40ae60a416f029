#include "support/stored_draft.h"
#include "support/test_registry.h"
#include "ui/harness/test_window.h"
#include "ui/sessions/session_rows.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

namespace coppice::test {
namespace {

SessionId storeChat(const TestWindow &ui, const QString &title, const Utf8 &message = "Hello") {
    SessionDraft draft(ui.model.server.model());
    draft.ask(message);
    draft.reply("Noted.");
    const SessionId session = storeDraft(ui.store, draft, title);
    ui.workspace().refreshSessions();
    return session;
}

QString sessionRow(SessionId session) {
    return u"session:%1"_s.arg(session);
}

QAbstractItemModel *modelOf(const QQuickItem *list) {
    return list->property("model").value<QAbstractItemModel *>();
}

QStringList outlineOf(const QList<SessionRow> &rows) {
    QStringList lines;
    for (const SessionRow &row : rows)
        lines += row.heading + u'|' + row.title;
    return lines;
}

} // namespace

class SessionsTest : public QObject {
    Q_OBJECT

private slots:
    void groupsByDateOrProject() {
        const QDate today(2026, 3, 20);
        const auto session = [&](const QString &title, int daysAgo, const QString &project) {
            return SessionInfo{.title = title,
                               .updatedAt = today.addDays(-daysAgo).startOfDay().toMSecsSinceEpoch(),
                               .project = project};
        };
        QList<SessionInfo> sessions{session(u"a"_s, 0, u"/p/one"_s), session(u"b"_s, 1, u"/p/two"_s),
                                    session(u"c"_s, 2, u"/p/one"_s), session(u"d"_s, 7, {}),
                                    session(u"e"_s, 8, {}),          session(u"f"_s, 9, {})};
        sessions[4].pinned = true;
        sessions[5].archived = true;
        QCOMPARE(outlineOf(sessionRows(sessions, {}, today)).join(u' '),
                 u"Pinned|e Today|a Yesterday|b Last 7 days|c |d"_s);
        QCOMPARE(outlineOf(sessionRows(sessions, {.byProject = true}, today)).join(u' '),
                 u"Pinned|e one|a |c two|b No folder|d"_s);
        QCOMPARE(sessionRows(sessions, {.archived = true}, today).size(), 1);
    }

    void startsInTheChosenFolderOrInNone() {
        TestWindow ui;
        QVERIFY(QDir(ui.folder.path()).mkdir(u"inner"_s));
        ui.press(u"Ctrl+O"_s);
        ui.click(u"inner"_s);
        ui.screenshot(u"folder-dialog"_s);
        ui.click(u"Open"_s);
        ui.say(u"Hello"_s);
        QCOMPARE(ui.session().folder(), ui.folder.filePath(u"inner"_s));

        ui.press(u"Ctrl+N"_s);
        ui.click(u"folderButton"_s);
        ui.click(u"No folder, just chat"_s);
        ui.say(u"Hello"_s);
        QCOMPARE(ui.session().folder(), QString());
    }

    void renamesPinsAndArchives() {
        TestWindow ui;
        ui.item(u"noSessions"_s);
        const QAbstractItemModelTester tester(modelOf(ui.item(u"sessionList"_s)));
        const SessionId letter = storeChat(ui, u"Tax letter"_s);
        storeChat(ui, u"Parser rewrite"_s);
        ui.click(sessionRow(letter));
        ui.click(sessionRow(letter), Qt::RightButton);
        ui.screenshot(u"session-menu"_s);
        ui.click(u"Rename…"_s);
        ui.item(u"renameField"_s);
        ui.screenshot(u"rename"_s);
        ui.type(u"Taxes"_s);
        ui.press(u"Return"_s);
        QTRY_COMPARE(ui.item(u"sessionTitle"_s)->property("text"), u"Taxes"_s);
        QTRY_COMPARE(ui.item(sessionRow(letter))->property("text"), u"Taxes"_s);

        ui.click(sessionRow(letter), Qt::RightButton);
        ui.click(u"Pin"_s);
        ui.item(u"Pinned"_s);
        ui.click(sessionRow(letter), Qt::RightButton);
        ui.click(u"Archive"_s);
        ui.waitUntil([&] { return !ui.find(sessionRow(letter)); });
        ui.click(u"showArchive"_s);
        ui.click(sessionRow(letter), Qt::RightButton);
        ui.click(u"Unarchive"_s);
        ui.waitForText(u"Nothing is archived."_s);
        const SessionInfo stored = must(ui.store.sessions().find(letter));
        QVERIFY(stored.title == u"Taxes" && stored.pinned && !stored.archived);
    }

    void aRightClickOffersTheMenuWithoutOpeningTheSession() {
        TestWindow ui;
        ui.click(sessionRow(storeChat(ui, u"Tax letter"_s)), Qt::RightButton);
        ui.item(u"Rename…"_s);
        QCOMPARE(int(ui.workspace().wantedSession()), 0);
    }

    void deletesAndUndoesByKeyboard() {
        TestWindow ui;
        const SessionId session = storeChat(ui, u"Doomed"_s, "Keep these words");
        ui.click(sessionRow(session));
        ui.waitForText(u"Keep these words"_s);
        ui.press(u"Shift+F6"_s);
        ui.press(u"Del"_s);
        ui.item(u"noSessions"_s);
        ui.item(u"welcomePage"_s);
        QVERIFY(!ui.store.sessions().find(session));
        ui.screenshot(u"deleted"_s);
        ui.press(u"Ctrl+Alt+Z"_s);
        ui.waitForText(u"Keep these words"_s);
        ui.item(sessionRow(session));
    }

    void marksAndAnnouncesASessionOutOfSight() {
        TestWindow ui;
        const QSignalSpy notices(ui.workspace().attention(), &Attention::noticeWanted);
        ui.model.server.enqueue(chatReply({"Done at last."}).heldAt());
        ui.send(u"Slow work"_s);
        ui.waitUntil([&] { return ui.model.server.heldCount() == 1; });
        const SessionId slow = ui.session().id();
        const auto mark = [&] { return ui.item(sessionRow(slow))->parentItem()->property("markText").toString(); };
        ui.press(u"Ctrl+N"_s);
        ui.say(u"Quick work"_s);
        QCOMPARE(mark(), u"Working"_s);
        QCOMPARE(notices.size(), 0);

        ui.model.server.release();
        QTRY_COMPARE(mark(), u"Finished"_s);
        QCOMPARE(notices.value(0), (QVariantList{u"Slow work"_s, u"Finished"_s}));
        ui.screenshot(u"attention"_s);
        ui.click(sessionRow(slow));
        ui.waitForText(u"Done at last."_s);
        QCOMPARE(mark(), QString());
    }

    void marksASessionThatNeedsApproval() {
        TestWindow ui;
        const QSignalSpy notices(ui.workspace().attention(), &Attention::noticeWanted);
        const ToolCall write{u"call-1"_s, u"write"_s, R"({"path":"a.txt","content":"a"})"};
        ui.model.server.enqueue(chatReply({.calls = {write}}).heldAt());
        ui.send(u"Write a file"_s);
        ui.waitUntil([&] { return ui.model.server.heldCount() == 1; });
        const SessionId asking = ui.session().id();
        ui.press(u"Ctrl+N"_s);
        ui.model.server.release();
        QTRY_COMPARE(ui.item(sessionRow(asking))->parentItem()->property("markText"), u"Needs your approval"_s);
        QTRY_COMPARE(notices.size(), 1);
    }

    void opensASearchHitOnAnotherBranch() {
        TestWindow ui;
        SessionDraft draft(ui.model.server.model());
        const EntryId fork = draft.chat(2);
        const EntryId hidden =
            draft.ask("Try a ring buffer for the 東京都の天気 feed, and tell me how the lexer copes");
        draft.leaf = fork;
        draft.chat(2, 3);
        const SessionId parser = storeDraft(ui.store, draft, u"Parser rewrite"_s);
        const SessionId other = storeChat(ui, u"Jewellery"_s, "A ring of gold");
        ui.open(other);

        ui.press(u"Ctrl+F"_s);
        ui.type(u"ring"_s);
        QAbstractItemModel *hits = modelOf(ui.item(u"searchHits"_s));
        const QAbstractItemModelTester tester(hits);
        ui.item(u"hit:0"_s);
        QCOMPARE(hits->rowCount(), 1);
        ui.click(u"All"_s);
        QTRY_COMPARE(hits->rowCount(), 2);
        ui.screenshot(u"search"_s);

        ui.press(u"Ctrl+Shift+F"_s);
        ui.type(u"天気"_s);
        ui.waitUntil([&] { return hits->rowCount() == 1 && !hits->property("searching").toBool(); });
        ui.press(u"Return"_s);
        ui.waitUntil([&] { return ui.session().id() == parser && ui.session().viewed() == hidden; });
        QCOMPARE(ui.session().leaf(), draft.leaf);

        ui.type(u" nowhere"_s);
        ui.waitForText(u"Nothing matches."_s);
        ui.press(u"Esc"_s);
        ui.item(u"sessionList"_s);
        QVERIFY(ui.item(u"composer"_s)->hasActiveFocus());
    }

    void showsMarkupInTitlesAndHitsAsText() {
        TestWindow ui;
        const QString markup = u"<b>needle</b> <img src=\"%1/pixel.png\">"_s.arg(ui.model.server.origin());
        const SessionId session = storeChat(ui, markup, markup.toUtf8());
        const auto expectPlainText = [&](int leastPlaces) {
            int places = 0;
            for (const QQuickItem *item : ui.visibleItems()) {
                if (item->property("textFormat").isValid() && item->property("text").toString().contains(u"<b>"_s)) {
                    QCOMPARE(item->property("textFormat").toInt(), int(Qt::PlainText));
                    ++places;
                }
            }
            QVERIFY2(places >= leastPlaces, QByteArray::number(places));
        };
        ui.click(sessionRow(session));
        ui.item(u"sessionTitle"_s);
        ui.hover(ui.item(u"openCosts"_s));
        ui.hover(ui.item(sessionRow(session)));
        ui.waitUntil([&] { return ui.find(u"tipText"_s); });
        expectPlainText(3); // the row, its tooltip and the header
        ui.press(u"Ctrl+K"_s);
        ui.type(u"needle"_s);
        expectPlainText(3);
        ui.press(u"Esc"_s);
        ui.press(u"Ctrl+Shift+F"_s);
        ui.type(u"needle"_s);
        ui.item(u"hit:1"_s);
        expectPlainText(4); // the header, two titles and an excerpt
        for (const ReceivedRequest &request : ui.model.server.lookUps())
            QVERIFY(!request.path.contains("pixel"));
    }

    void saysWhyASessionCannotBeOpened() {
        TestWindow ui;
        ui.workspace().openSession(99);
        QTRY_VERIFY(ui.item(u"opening"_s)->property("failed").toBool());
        ui.screenshot(u"open-failed"_s);
        ui.reopen();
        ui.item(u"welcomePage"_s);
    }

    void onlyReadsASessionThatAnotherProgramRuns() {
        TestWindow ui;
        const SessionId session = storeChat(ui, u"Shared"_s);
        auto other = must(Engine::start(Home::in(ui.home.path())));
        must(other->open(session));
        ui.click(sessionRow(session));
        ui.item(u"sessionNotice"_s);
        ui.type(u"More"_s);
        QVERIFY(!ui.item(u"send"_s)->isEnabled());
        ui.screenshot(u"read-only"_s);
        other.reset();
        ui.click(u"Try again"_s);
        ui.say({});
        QCOMPARE(ui.model.lastTurn().lastText(), u"More"_s);
    }
};

COPPICE_TEST(SessionsTest)

} // namespace coppice::test

#include "sessions_test.moc"
