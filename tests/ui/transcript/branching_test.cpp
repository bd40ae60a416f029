#include "session_window.h"
#include "support/test_registry.h"

namespace coppice::test {
namespace {

// Each reply is "Take N", counting from 1.
void numberTheReplies(SessionWindow &ui) {
    ui.model.onTurn = [&ui](const Seen &request) {
        return StrictModel::reply(request, {"Take " + Utf8::number(ui.model.requests(Purpose::Turn).size())});
    };
}

// After one shared turn, "Question 10" on the first branch, and "Question 20" on the second, which is the latest.
EntryId draftTwoBranches(SessionDraft &draft) {
    const EntryId shared = draft.chat(1);
    const EntryId firstTip = draft.chat(2, 10);
    draft.leaf = shared;
    draft.chat(1, 20);
    return firstTip;
}

QString textOfSide(const SessionWindow &ui, const QString &side) {
    QStringList texts;
    for (const TranscriptRow &row : ui.item(side)->findChild<TranscriptModel *>()->rows())
        texts += row.block.text;
    texts.removeAll(QString());
    return texts.join(u'|');
}

void waitForBranchNumber(const SessionWindow &ui, const QString &number) {
    ui.waitUntil([&] { return ui.item(u"branchNumber"_s)->property("text") == number; });
    ui.waitUntilIdle();
}

void pasteUntilASummaryWaits(SessionWindow &ui) {
    for (int pasted = 1; pasted < 20 && !ui.find(u"waitingSummary"_s); ++pasted) {
        ui.say(u"DOC-%1. "_s.arg(pasted) + QString::fromUtf8(prose(2000, pasted)));
        ui.waitUntil([&] { return !ui.session().context()->isWorking(); });
        ui.settle();
    }
}

} // namespace

class BranchingTest : public QObject {
    Q_OBJECT

private slots:
    void editingAMessageMakesASiblingAndTheArrowsSwitch() {
        SessionWindow ui;
        numberTheReplies(ui);
        const EntryId oldLeaf = ui.draft.chat(3);
        ui.show();
        ui.hover(ui.block(u"Question 2"_s));
        ui.click(u"editMessage"_s);
        ui.waitUntil([&] { return ui.item(u"composer"_s)->property("text") == u"Question 2"_s; });
        QCOMPARE(ui.session().leaf(), oldLeaf);
        ui.screenshot(u"editing"_s);
        ui.say(u", reworded"_s);
        QVERIFY(ui.model.lastTurn().holds("Answer 1") && ui.model.lastTurn().holds("Question 2, reworded"));
        QVERIFY(!ui.model.lastTurn().holds("Answer 2"));
        waitForBranchNumber(ui, u"2/2"_s);
        ui.screenshot(u"siblings"_s);

        ui.click(u"previousBranch"_s);
        waitForBranchNumber(ui, u"1/2"_s);
        QVERIFY(ui.findBlock(u"Answer 3"_s) && !ui.findBlock(u"Take 1"_s));
        ui.press(u"Ctrl+]"_s);
        waitForBranchNumber(ui, u"2/2"_s);
        QVERIFY(ui.findBlock(u"Take 1"_s) && ui.session().isAtLeaf());
    }

    void regeneratingAsksTheSameAgain() {
        SessionWindow ui;
        numberTheReplies(ui);
        ui.show();
        ui.say(u"Name a tree"_s);
        const Seen first = ui.model.lastTurn();
        ui.hover(ui.block(u"Take 1"_s));
        ui.click(u"regenerate"_s);
        ui.block(u"Take 2"_s);
        waitForBranchNumber(ui, u"2/2"_s);
        ui.press(u"Ctrl+R"_s);
        ui.block(u"Take 3"_s);
        waitForBranchNumber(ui, u"3/3"_s);
        QCOMPARE(ui.model.lastTurn().parts, first.parts);
        QVERIFY(!ui.findBlock(u"Take 1"_s) && !ui.findBlock(u"Take 2"_s));
    }

    void anotherModelAnswersOnItsOwnBranch() {
        SessionWindow ui;
        numberTheReplies(ui);
        ui.model.server.serve("/v1/models", modelList({u"scripted"_s, u"rival"_s}, 100'000));
        ui.draft.chat(1);
        ui.show();
        ui.choose(u"Answer 1"_s, u"Try another model…"_s);
        ui.waitForText(u"rival"_s);
        ui.screenshot(u"another-model"_s);
        ui.type(u"rival"_s);
        ui.press(u"Return"_s);
        ui.block(u"Take 1"_s);
        waitForBranchNumber(ui, u"2/2"_s);
        QCOMPARE(ui.model.lastTurn().body[u"model"].toString(), u"rival"_s);
        QVERIFY(!ui.model.lastTurn().holds("Answer 1"));
        ui.screenshot(u"another-model-answered"_s);

        ui.click(u"previousBranch"_s);
        ui.say(u"Go on"_s);
        QCOMPARE(ui.model.lastTurn().body[u"model"].toString(), u"scripted"_s);
    }

    void aFailureShowsWhereItHappenedAndCanBeRetried() {
        SessionWindow ui;
        ui.model.onTurn = [](const Seen &) { return ScriptedReply::error(400, u"The moon is wrong."_s); };
        ui.show();
        ui.say(u"Hello"_s);
        QVERIFY(ui.item(u"failedReply"_s)->property("text").toString().contains(u"The moon is wrong."));
        QVERIFY(!ui.find(u"sessionNotice"_s));
        ui.screenshot(u"failure"_s);
        numberTheReplies(ui);
        ui.click(u"retry"_s);
        ui.block(u"Take 2"_s);
        QVERIFY(!ui.find(u"failedReply"_s));
        QCOMPARE(ui.model.lastTurn().count("Hello"), 1);
    }

    void aForkKeepsThePromptAndTheCacheKey() {
        SessionWindow ui;
        numberTheReplies(ui);
        Model keyed = ui.model.server.model();
        keyed.service = u"openai"_s;
        ui.draft = SessionDraft(keyed);
        const SessionId parent = ui.show();
        ui.say(u"First"_s);
        const Seen shared = ui.model.lastTurn();
        ui.say(u"Second"_s);

        ui.choose(u"Take 1"_s, u"Fork into a new session"_s);
        ui.waitUntil([&] { return ui.session().id() != parent; });
        ui.block(u"Take 1"_s);
        ui.say(u"Elsewhere"_s);
        const Seen forked = ui.model.lastTurn();
        QVERIFY(forked.extends(shared) && !forked.holds("Second"));
        QCOMPARE(forked.body[u"prompt_cache_key"].toString(), u"draft-key"_s);
        QCOMPARE(shared.body[u"prompt_cache_key"].toString(), u"draft-key"_s);
    }

    void deletingABranchShowsTheOtherAndCanBeUndone() {
        SessionWindow ui;
        const EntryId firstTip = draftTwoBranches(ui.draft);
        const SessionId session = ui.show();
        ui.choose(u"Answer 20"_s, u"Delete this branch"_s);
        ui.block(u"Answer 11"_s);
        QCOMPARE(ui.session().leaf(), firstTip);
        QVERIFY(!ui.find(u"branchNumber"_s) && !ui.treeLines().contains(u"Question 20"_s));
        QCOMPARE(must(ui.store.entries().tree(session)).nodes().size(), 7);

        ui.click(u"toastAction"_s);
        ui.block(u"Answer 20"_s);
        waitForBranchNumber(ui, u"2/2"_s);
        QCOMPARE(must(ui.store.entries().tree(session)).nodes().size(), 9);
    }

    void aDeletedBranchIsPurgedWhileTheWindowStaysOpen() {
        SessionWindow ui;
        draftTwoBranches(ui.draft);
        const SessionId session = ui.show();
        const EntryId doomed = ui.session().leaf();
        ui.workspace().trashEmptier()->setTimeInTrash(std::chrono::milliseconds(100));
        ui.choose(u"Answer 20"_s, u"Delete this branch"_s);
        ui.waitUntil([&] { return !must(ui.store.trash().holds(session, doomed)); });
    }

    void aDeletionIsNotUndoneUnderARunningTurn() {
        SessionWindow ui;
        draftTwoBranches(ui.draft);
        const SessionId session = ui.show();
        ui.model.onTurn = [](const Seen &request) { return StrictModel::reply(request, {"Late."}).heldAt(); };
        ui.choose(u"Answer 20"_s, u"Delete this branch"_s);
        ui.block(u"Answer 11"_s);
        ui.send(u"Go on"_s);
        ui.waitUntil([&] { return ui.model.server.heldCount() == 1; });
        ui.click(u"toastAction"_s);
        ui.waitForText(u"A turn is running"_s);
        ui.model.server.release();
        ui.block(u"Late."_s);
        ui.waitUntilIdle();
        QCOMPARE(must(ui.store.entries().tree(session)).nodes(), ui.session().tree().nodes());
        ui.click(u"toastAction"_s);
        waitForBranchNumber(ui, u"1/2"_s);
    }

    void twoBranchesShowSideBySideFromWhereTheyPart() {
        SessionWindow ui;
        const EntryId firstTip = draftTwoBranches(ui.draft);
        ui.show();
        ui.choose(u"Answer 20"_s, u"Compare branches…"_s);
        ui.waitUntil(
            [&] { return textOfSide(ui, u"firstBranch"_s) == u"Question 10|Answer 10|Question 11|Answer 11"; });
        ui.waitUntil([&] { return textOfSide(ui, u"secondBranch"_s) == u"Question 20|Answer 20"; });
        QVERIFY(ui.shows(u"4 messages"_s) && ui.shows(u"2 messages"_s));
        ui.screenshot(u"compare"_s);
        ui.click(u"chooseBranch"_s);
        QCOMPARE(ui.session().viewed(), firstTip);
    }

    void eitherSideOfAComparisonCanBeAnyBranch() {
        SessionWindow ui;
        const EntryId shared = ui.draft.chat(1);
        for (const int number : {10, 20, 30}) {
            ui.draft.leaf = shared;
            ui.draft.chat(1, number);
        }
        ui.show();
        ui.choose(u"Answer 30"_s, u"Compare branches…"_s);
        const auto waitForSides = [&](int first, int second) {
            const QString turn = u"Question %1|Answer %1"_s;
            ui.waitUntil([&] {
                return textOfSide(ui, u"firstBranch"_s) == turn.arg(first) &&
                       textOfSide(ui, u"secondBranch"_s) == turn.arg(second);
            });
        };
        waitForSides(20, 30);
        ui.click(u"Turn 2 · Question 20"_s);
        ui.click(u"Turn 2 · Question 10"_s);
        waitForSides(10, 30);
        ui.click(u"Turn 2 · Question 30"_s);
        ui.press(u"End"_s);
        ui.press(u"Return"_s);
        waitForSides(30, 10);
    }

    void aSummaryOfTheBranchLeftIsWrittenWhileTheUserGoesOn() {
        SessionWindow ui({.contextWindow = 32'000});
        numberTheReplies(ui);
        ui.model.onSummary = [](const Seen &request) {
            return StrictModel::reply(request, {StrictModel::goodSummary()}).heldAt();
        };
        ui.draft.chat(1);
        ui.draft.ask("LEFT-BEHIND " + prose(20'000));
        ui.draft.reply("A dead end.");
        ui.show();
        QVERIFY(!ui.find(u"carrySummary"_s));
        ui.click(ui.treeRow(u"Answer 1"_s));
        ui.item(u"carrySummary"_s);
        ui.screenshot(u"elsewhere"_s);
        ui.click(u"carrySummary"_s);
        ui.waitUntil([&] { return ui.model.server.heldCount() == 1; });
        QVERIFY(ui.model.requests(Purpose::Summary).last().holds("LEFT-BEHIND"));

        ui.say(u"Meanwhile"_s);
        ui.item(u"carryingPill"_s);
        ui.screenshot(u"carrying"_s);
        QVERIFY(!ui.model.lastTurn().holds("THE-SUMMARY"));
        ui.model.onSummary = [](const Seen &request) {
            return StrictModel::reply(request, {StrictModel::goodSummary()});
        };
        ui.model.server.release();
        ui.click(ui.fold(u"Summary of another branch"_s));
        ui.block(u"THE-SUMMARY"_s);
        QVERIFY(!ui.find(u"carryingPill"_s));
        ui.say(u"And now"_s);
        QVERIFY(ui.model.lastTurn().holds("THE-SUMMARY") && !ui.model.lastTurn().holds("LEFT-BEHIND"));
    }

    void anAppliedSummaryCanBeEditedOrUndone() {
        SessionWindow ui;
        ui.draft.chat(1);
        ui.draft.compact("OLD-SUMMARY", ui.draft.chat(1, 2) - 1);
        ui.show();
        ui.hover(ui.fold(u"Compacted"_s));
        ui.click(u"editSummary"_s);
        ui.waitUntil([&] { return ui.item(u"summaryField"_s)->hasActiveFocus(); });
        ui.screenshot(u"edit-summary"_s);
        ui.press(u"Ctrl+A"_s);
        ui.type(u"MY-SUMMARY"_s);
        ui.click(u"dialogAccept"_s);
        waitForBranchNumber(ui, u"2/2"_s);
        ui.say(u"Next"_s);
        QVERIFY(ui.model.lastTurn().holds("MY-SUMMARY"));
        QVERIFY(!ui.model.lastTurn().holds("OLD-SUMMARY") && !ui.model.lastTurn().holds("Question 1"));

        ui.hover(ui.fold(u"Compacted"_s));
        ui.click(u"undoRewrite"_s);
        ui.waitUntil([&] { return !ui.findBlock(u"Next"_s); });
        ui.say(u"Again"_s);
        QVERIFY(ui.model.lastTurn().holds("Question 1") && !ui.model.lastTurn().holds("-SUMMARY"));
    }

    void aWaitingSummaryCanBeEdited() {
        SessionWindow ui({.contextWindow = 8192});
        pasteUntilASummaryWaits(ui);
        ui.screenshot(u"waiting"_s);
        ui.click(u"waitingSummary"_s);
        ui.waitUntil([&] { return ui.item(u"summaryField"_s)->hasActiveFocus(); });
        ui.screenshot(u"edit-waiting"_s);
        ui.press(u"Ctrl+End"_s);
        ui.type(u" MY-REMARK"_s);
        ui.click(u"dialogAccept"_s);
        for (int pasted = 0; pasted < 10 && !ui.model.lastTurn().holds("THE-SUMMARY"); ++pasted)
            ui.say(QString::fromUtf8(prose(2000)));
        QVERIFY(ui.model.lastTurn().holds("MY-REMARK"));
    }

    void aWaitingSummaryCanBeDiscarded() {
        SessionWindow ui({.contextWindow = 8192});
        pasteUntilASummaryWaits(ui);
        ui.click(u"waitingSummary"_s);
        ui.click(u"discardSummary"_s);
        ui.waitUntil([&] { return !ui.find(u"waitingSummary"_s); });
        ui.say(u"Go on"_s);
        QVERIFY(ui.model.lastTurn().holds("DOC-1. ") && !ui.model.lastTurn().holds("THE-SUMMARY"));
    }

    void aMessageCanBePinnedOrLeftOut() {
        SessionWindow ui;
        ui.draft.chat(2);
        ui.show();
        ui.choose(u"Question 2"_s, u"Pin through compactions"_s);
        ui.waitForText(u"pinned"_s);
        ui.choose(u"Answer 1"_s, u"Leave out of the context"_s);
        ui.waitForText(u"left out"_s);
        ui.say(u"Go on"_s);
        QVERIFY(!ui.model.lastTurn().holds("Answer 1") && ui.model.lastTurn().holds("Answer 2"));
    }
};

COPPICE_TEST(BranchingTest)

} // namespace coppice::test

#include "branching_test.moc"
