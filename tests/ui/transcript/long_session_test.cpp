#include "session_window.h"
#include "support/test_registry.h"

#include <QSignalSpy>

namespace coppice::test {
namespace {

// A block in the middle of the transcript, and the height at which it is drawn.
std::pair<QString, int> readersPlace(const SessionWindow &ui) {
    QQuickItem *list = ui.item(u"transcript"_s);
    std::pair<QString, int> place{{}, std::numeric_limits<int>::max()};
    for (const QQuickItem *item : SessionWindow::itemsIn(list))
        if (const auto *view = qobject_cast<const BlockView *>(item); view && !view->text().isEmpty())
            if (const int y = int(view->mapToItem(list, {0, view->height()}).y()); y > 200 && y < place.second)
                place = {view->text(), y};
    return place;
}

int heightOfBlock(const SessionWindow &ui, const QString &text) {
    QQuickItem *list = ui.item(u"transcript"_s);
    for (const QQuickItem *item : SessionWindow::itemsIn(list))
        if (const auto *view = qobject_cast<const BlockView *>(item); view && view->text() == text)
            return int(view->mapToItem(list, {0, view->height()}).y());
    return -1;
}

} // namespace

class LongSessionTest : public QObject {
    Q_OBJECT

private slots:
    void theViewStaysWhereItWasScrolledWhileALongReplyStreams() {
        SessionWindow ui;
        ui.draft.chat(2500);
        const Utf8 markdown = sampleMarkdown(100'000, 1) + "THE-END";
        ui.model.onTurn = [&](const Seen &request) {
            return StrictModel::reply(request, {.text = markdown, .pieceSize = 500})
                .paced(std::chrono::milliseconds(5))
                .heldAt(60);
        };
        ui.show();
        QVERIFY(ui.transcript().rowCount() < 1000);
        ui.send(u"Write a lot"_s);
        ui.waitUntil([&] { return ui.model.server.heldCount() == 1 && !ui.findBlock(u"Write a lot"_s); });
        QVERIFY(ui.item(u"transcript"_s)->property("following").toBool());
        ui.screenshot(u"streaming"_s);

        ui.wheel(-10);
        const auto place = readersPlace(ui);
        int mostRowsTouched = 0;
        const QObject listener;
        connect(&ui.transcript(), &TranscriptModel::dataChanged, &listener,
                [&](const QModelIndex &first, const QModelIndex &last) {
                    if (ui.transcript().rows()[first.row()].entry == noEntry)
                        mostRowsTouched = std::max(mostRowsTouched, last.row() - first.row() + 1);
                });
        const QSignalSpy resets(&ui.transcript(), &TranscriptModel::modelReset);
        ui.model.server.release();
        ui.type(u"typed meanwhile"_s);
        QCOMPARE(ui.item(u"composer"_s)->property("text"), u"typed meanwhile"_s);
        ui.waitUntilIdle();
        QCOMPARE(readersPlace(ui), place);
        QVERIFY(mostRowsTouched > 0 && mostRowsTouched < 10);
        QCOMPARE(resets.size(), 0);

        ui.click(u"jumpToEnd"_s);
        ui.block(u"THE-END"_s);
    }

    void scrollingAcrossLoadsNeverJumps() {
        SessionWindow ui;
        ui.draft.chat(400);
        ui.show();
        const qsizetype loadedAtFirst = ui.transcript().rowCount();
        for (int step = 0; step < 60; ++step) {
            const auto [text, height] = readersPlace(ui);
            ui.wheel(-3);
            ui.waitUntilIdle();
            QCOMPARE(heightOfBlock(ui, text), height + 270);
        }
        QVERIFY(ui.transcript().rowCount() > loadedAtFirst);
    }

    void theKeysAndTheScrollBarReachAnyPartOfThePath() {
        SessionWindow ui;
        ui.draft.chat(2500);
        ui.show();
        QTest::mouseClick(&ui.window(), Qt::LeftButton, {}, ui.pointOf(u"Answer 2500"_s));
        ui.press(u"Home"_s);
        ui.waitUntil([&] { return heightOfBlock(ui, u"Question 1"_s) > 0; });
        ui.click(ui.item(u"transcriptScrollBar"_s));
        ui.waitUntilIdle();
        const int turn = readersPlace(ui).first.section(u' ', 1).toInt();
        QVERIFY2(turn > 1150 && turn < 1350, qUtf8Printable(QString::number(turn)));
        ui.press(u"End"_s);
        ui.block(u"Answer 2500"_s);
        QVERIFY(ui.transcript().rowCount() < 1000);
    }

    void aRevealedMessageIsRinged() {
        SessionWindow ui;
        const EntryId wanted = ui.draft.chat(100);
        ui.draft.chat(100, 101);
        ui.show();
        ui.session().reveal(int(wanted));
        const BlockView *text = ui.block(u"Answer 100"_s);
        QCOMPARE(ui.item(u"cursorRing"_s)->mapToScene({}).y(), text->mapToScene({}).y());
    }

    void aFoldAtTheEndOpensIntoSight() {
        SessionWindow ui;
        ui.draft.chat(20);
        ui.draft.call(R"({"command":"ls"})",
                      {.tool = u"bash"_s, .blocks = {Text{Utf8("file\n").repeated(24) + "LAST"}}});
        ui.show();
        ui.click(ui.fold(u"bash"_s));
        QVERIFY(ui.findBlock(u"LAST"_s) && ui.fold(u"bash"_s));
    }

    void aTallMessageStaysInSightWhenTheWindowShrinks() {
        SessionWindow ui({.contextWindow = 100'000});
        ui.draft.chat(1);
        ui.show();
        ui.say(u"hazel rods "_s.repeated(178) + u"LAST"_s);
        ui.say(u"And now?"_s);
        ui.block(u"And now?"_s);
        ui.resize({900, 600});
        ui.settle();
        ui.block(u"And now?"_s);
        ui.block(u"LAST"_s);
    }

    void aCodingSessionWithManyBranchesFitsTheSmallestWindow() {
        SessionWindow ui({.contextWindow = 1'000'000, .size = {1800, 1100}});
        ui.draft = longSession(ui.model.server.model(), 2000, 20, 5);
        ui.show();
        ui.screenshot(u"long-large"_s);
        ui.resize({900, 600});
        ui.screenshot(u"long-small"_s);
        QQuickItem *list = ui.item(u"transcript"_s);
        QVERIFY(list->property("following").toBool() && !ui.find(u"jumpToEnd"_s));
        for (const QQuickItem *item : SessionWindow::itemsIn(list))
            QVERIFY(item->mapToItem(list, {item->width(), 0}).x() <= list->width());
    }
};

COPPICE_TEST(LongSessionTest)

} // namespace coppice::test

#include "long_session_test.moc"
