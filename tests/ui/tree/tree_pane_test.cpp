#include "support/test_registry.h"
#include "ui/transcript/session_window.h"

namespace coppice::test {
namespace {

QString viewedHeadline(const SessionWindow &ui) {
    ui.waitUntilIdle();
    return ui.treeLines().value(ui.tree().viewedRow());
}

QImage markOf(const SessionWindow &ui, const QString &headline) {
    const QQuickItem *lanes = ui.treeRow(headline)->findChild<QQuickItem *>(u"lanes"_s);
    return ui.window().grabWindow().copy(lanes->mapRectToScene(lanes->boundingRect()).toRect());
}

} // namespace

class TreePaneTest : public QObject {
    Q_OBJECT

private slots:
    void oneClickReachesABranchThatStartsInTheMiddleOfThreeHundredTurns() {
        SessionWindow ui;
        const EntryId early = ui.draft.chat(60);
        const EntryId middle = ui.draft.chat(79, 61);
        const EntryId leaf = ui.draft.chat(161, 140);
        ui.draft.leaf = early;
        ui.draft.chat(20, 1000);
        ui.draft.leaf = middle;
        const EntryId wanted = ui.draft.ask("Try a ring buffer");
        ui.draft.reply("It works.");
        ui.draft.chat(30, 2000);
        ui.draft.leaf = leaf;
        const SessionId session = ui.show();
        ui.resize({1280, 900});
        QVERIFY(ui.treeLines().size() < 30);
        for (const TreeRow &row : ui.tree().rows())
            QCOMPARE(row.onPath, ui.session().tree().isOnPath(row.node.id, leaf));
        ui.screenshot(u"three-branches"_s);

        QQuickItem *row = ui.treeRow(u"Try a ring buffer"_s);
        QCOMPARE(row->property("hint"), u"Turn 140"_s);
        ui.click(row);
        QVERIFY(ui.block(u"Try a ring buffer"_s) && ui.findBlock(u"Answer 139"_s) && !ui.findBlock(u"It works."_s));
        QCOMPARE(ui.session().viewed(), wanted);
        QCOMPARE(must(ui.store.sessions().find(session)).leaf, leaf);
        QVERIFY(ui.model.seen.isEmpty());
        ui.screenshot(u"other-branch"_s);

        ui.click(u"backToLatest"_s);
        ui.block(u"Answer 300"_s);
    }

    void aDoubleClickShowsTheWholeBranchAtThatPoint() {
        SessionWindow ui;
        const EntryId shared = ui.draft.chat(1);
        const EntryId tip = ui.draft.chat(2, 10);
        ui.draft.leaf = shared;
        ui.draft.chat(1, 20);
        ui.show();
        const QQuickItem *row = ui.treeRow(u"Question 10"_s);
        QTest::mouseDClick(&ui.window(), Qt::LeftButton, {}, row->mapToScene({100, 10}).toPoint());
        ui.block(u"Answer 11"_s);
        QCOMPARE(ui.session().viewed(), tip);
    }

    void aFoldOpensAndCloses() {
        SessionWindow ui;
        ui.draft.chat(20);
        ui.show();
        const QStringList folded = ui.treeLines();
        ui.click(ui.treeRow(u"31 more"_s));
        QCOMPARE(ui.treeLines().size(), 41);
        QVERIFY(ui.session().isAtLeaf());
        ui.click(u"foldRuns"_s);
        QCOMPARE(ui.treeLines(), folded);
    }

    void theArrowKeysWalkRowsAndBranches() {
        SessionWindow ui;
        const EntryId shared = ui.draft.chat(1);
        ui.draft.chat(2, 10);
        ui.draft.leaf = shared;
        ui.draft.chat(2, 20);
        ui.show();
        ui.click(ui.treeRow(u"Answer 21"_s));
        const QList<std::pair<QString, QString>> steps{{u"Up"_s, u"Question 21"_s},    {u"Left"_s, u"Question 20"_s},
                                                       {u"Left"_s, u"Question 10"_s},  {u"Down"_s, u"Answer 10"_s},
                                                       {u"Right"_s, u"Question 20"_s}, {u"End"_s, u"Answer 21"_s}};
        for (const auto &[key, headline] : steps) {
            ui.press(key);
            QCOMPARE(viewedHeadline(ui), headline);
            ui.block(headline);
        }
        ui.press(u"Delete"_s);
        ui.waitUntil([&] { return viewedHeadline(ui) == u"Answer 11"; });
        ui.press(u"Return"_s);
        ui.waitUntil([&] { return ui.item(u"composer"_s)->hasActiveFocus(); });
    }

    void filtersAndLabelsNarrowTheTree() {
        SessionWindow ui;
        ui.draft.chat(1);
        ui.draft.ask("Look");
        ui.draft.call(R"({"path":"a.txt"})", {.tool = u"read"_s, .blocks = {Text{"alpha"}}});
        ui.draft.reply("Seen.");
        ui.show();
        const auto linesOf = [&](const QString &filter) {
            ui.click(filter);
            return ui.treeLines().sliced(1).join(u'|');
        };
        QCOMPARE(linesOf(u"All"_s), u"Question 1|Answer 1|Look|read a.txt|read: alpha|Seen."_s);
        QCOMPARE(linesOf(u"Mine"_s), u"Question 1|Look|Seen."_s);
        QCOMPARE(linesOf(u"Labelled"_s), u"Seen."_s);
        QVERIFY(ui.shows(u"No labels yet"_s));
        QCOMPARE(linesOf(u"Chat"_s), u"Question 1|Answer 1|Look|Seen."_s);

        ui.click(ui.treeRow(u"Answer 1"_s));
        ui.press(u"F2"_s);
        ui.waitUntil([&] { return ui.item(u"labelField"_s)->hasActiveFocus(); });
        ui.type(u"good start"_s);
        ui.screenshot(u"label"_s);
        ui.press(u"Return"_s);
        ui.waitUntil([&] { return ui.treeRow(u"Answer 1"_s)->property("label") == u"good start"_s; });
        QVERIFY(ui.item(u"tree"_s)->hasActiveFocus());
        ui.reopen();
        ui.item(u"good start"_s);
        QCOMPARE(linesOf(u"Labelled"_s), u"Answer 1|Seen."_s);
    }

    void eachKindOfEventHasAMarkOfItsOwn() {
        SessionWindow ui;
        const EntryId request = ui.draft.ask("Go");
        const EntryId pruned = ui.draft.call("{}", {.tool = u"read"_s, .blocks = {Text{"old"}}});
        ui.draft.call("{}", {.tool = u"read"_s, .blocks = {Text{"new"}}});
        ui.draft.call("{}", {.tool = u"read"_s, .blocks = {Text{"gone"}}, .outcome = Outcome::Failed});
        ui.draft.spill("make", "long");
        ui.draft.prune(pruned);
        ui.draft.compact("Summary", request);
        ui.draft.reply("Done.");
        ui.show();
        ui.click(u"All"_s);
        ui.waitUntil([&] { return ui.treeRow(u"read: old"_s)->property("hint").toString().contains(u"no longer"); });
        ui.screenshot(u"marks"_s);
        QList<QImage> marks;
        for (const QString &headline :
             {u"Go"_s, u"read: old"_s, u"read: new"_s, u"read: gone"_s, u"bash: long […] long"_s,
              u"Pruned a tool result"_s, u"Compacted 94k to 23k"_s, u"Done."_s}) {
            const QImage mark = markOf(ui, headline);
            QVERIFY2(!marks.contains(mark), qUtf8Printable(headline));
            marks += mark;
        }
        QCOMPARE(markOf(ui, u"bash make"_s), markOf(ui, u"read: new"_s));
    }

    void aFoldSaysWhichMarksItHides() {
        SessionWindow ui;
        ui.draft.ask("Go");
        const EntryId pruned = ui.draft.call("{}", {.tool = u"read"_s, .blocks = {Text{"old"}}});
        ui.draft.spill("make", "long");
        ui.draft.prune(pruned);
        ui.draft.chat(15);
        ui.show();
        ui.click(u"All"_s);
        ui.treeRow(u"27 more · 1 pruned · 1 spilled"_s);
    }

    void eachBranchShowsItsCost() {
        SessionWindow ui({.contextWindow = 1'000'000, .settings = {{u"prices"_s, QJsonArray{0, 1000, 0, 0}}}});
        int replies = 0;
        ui.model.onTurn = [&](const Seen &request) {
            ++replies;
            return StrictModel::reply(request,
                                      {.text = "Take " + Utf8::number(replies), .outputTokens = replies * 100});
        };
        ui.show();
        ui.say(u"One"_s);
        ui.say(u"Two"_s);
        ui.press(u"Ctrl+R"_s);
        ui.waitUntil([&] { return ui.treeRow(u"Take 3"_s)->property("cost") == u"$0.40"_s; });
        QCOMPARE(ui.treeRow(u"Take 2"_s)->property("cost"), u"$0.30"_s);
        QCOMPARE(ui.treeRow(u"Take 1"_s)->property("cost"), QString());
        ui.hover(ui.treeRow(u"Take 2"_s));
        ui.waitForText(u"$0.30 from the start, $0.20 since the last branch point"_s);
        ui.screenshot(u"branch-costs"_s);
    }
};

COPPICE_TEST(TreePaneTest)

} // namespace coppice::test

#include "tree_pane_test.moc"
