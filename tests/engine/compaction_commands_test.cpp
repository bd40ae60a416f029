#include "rig/rig.h"
#include "support/test_registry.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

namespace coppice::test {

// What the user and the model can ask of compaction: to compact now, pin, leave out, edit and undo.
class CompactionCommandsTest : public QObject {
    Q_OBJECT

    using State = RewriteStatus::State;

private slots:
    void compactingByHandUsesTheReadySummaryUnlessThereAreInstructions() {
        Rig rig({});
        rig.run(command::Compact{});
        QVERIFY(rig.warnings().contains(u"nothing to compact"));
        rig.chatUntil([&] { return rig.rewriteState() == State::Ready; });
        rig.run(command::Compact{});
        QCOMPARE(rig.compactions().size(), 1);
        QCOMPARE(rig.model.requests(Purpose::Summary).size(), 1);

        rig.chatUntil([&] { return rig.rewriteState() == State::Ready; });

        rig.run(command::Compact{"Mind the fences."});
        QCOMPARE(rig.compactions().size(), 2);
        QVERIFY(rig.model.requests(Purpose::Summary).last().holds("Mind the fences."));
        rig.say("next");
        QVERIFY(rig.model.lastTurn().holds("DOC-" + QByteArray::number(rig.pasted)));
    }

    void instructionsGoToTheModelEvenIfExcerptsAreTheChosenSummary() {
        Rig rig({.settings = {u"context.summary=extractive"_s}});
        rig.chatUntil([&] { return rig.pasted == 4; });
        rig.run(command::Compact{"Keep the codes."});
        QVERIFY(rig.model.requests(Purpose::Summary).value(0).holds("Keep the codes."));
    }

    void aCompactionByHandThatFailsChangesNothing() {
        Rig rig({});
        rig.model.onSummary = [](const Seen &request) { return StrictModel::reply(request, {"No."}); };
        rig.chatUntil([&] { return rig.pasted == 4; });
        rig.run(command::Compact{});
        QCOMPARE(rig.all<event::Failed>().last().error.code, ErrorCode::BadSummary);
        QVERIFY(rig.entries<Rewrite>().isEmpty());
    }

    void theModelMayAskForACompactionIfAllowed() {
        Rig rig({.settings = {u"context.compactTool=true"_s}});
        rig.chatUntil([&] { return rig.pasted == 4; });
        rig.model.server.enqueue(chatReply({.calls = {{u"c"_s, u"compact"_s, R"({"keep":"the hazel"})"}}}));
        rig.say("That part is done.");
        QCOMPARE(rig.compactions().size(), 1);
        QVERIFY(rig.model.requests(Purpose::Summary).last().holds("the hazel"));
        QCOMPARE(plainTextOf(*rig.entries<AssistantMessage>().last()), "Noted.");
    }

    void aPinnedMessageOutlastsEveryCompactionAndALeftOutOneGoes() {
        Rig rig({});
        rig.say("PINNED: never touch main");
        rig.start(command::Pin{rig.entries<UserMessage>().last()->id});
        rig.say("SECRET");
        rig.run(command::LeaveOut{rig.entries<UserMessage>().last()->id});
        const qsizetype before = rig.model.seen.size();
        rig.chatUntil([&] { return rig.compactions().size() == 3; });
        for (const Seen &request : rig.model.seen.mid(before)) {
            QCOMPARE(request.count("PINNED: never touch main"), 1);
            QVERIFY(!request.holds("SECRET"));
        }
        rig.run(command::LeaveOut{rig.entries<UserMessage>().first()->id});
        rig.say("And now?");
        QVERIFY(!rig.model.lastTurn().holds("PINNED") && rig.model.lastTurn().holds("THE-SUMMARY"));
    }

    void aRequestThatIsLeftOutGoesFromTheSummaryThatQuotesIt_data() {
        QTest::addColumn<bool>("pinned");
        QTest::addColumn<int>("pastedBytes");
        QTest::addColumn<bool>("extracted");
        QTest::newRow("plain") << false << 0 << false;
        QTest::newRow("pinned") << true << 0 << false;
        QTest::newRow("too long to quote whole") << false << 12'000 << false;
        QTest::newRow("in an extract") << false << 0 << true;
    }
    void aRequestThatIsLeftOutGoesFromTheSummaryThatQuotesIt() {
        QFETCH(bool, pinned);
        QFETCH(int, pastedBytes);
        QFETCH(bool, extracted);
        Rig rig({.settings = extracted ? QStringList{u"context.summary=extractive"_s} : QStringList()});
        rig.say("SECRET");
        rig.model.onTurn = [&](const Seen &request) {
            if (pinned)
                rig.start(command::Pin{rig.entries<UserMessage>().last()->id});
            if (!rig.compactions().isEmpty())
                return StrictModel::reply(request, {"Done."});
            const QJsonObject arguments{{"path", "a"}, {"content", u"word "_s.repeated(600)}};
            return calling(request, u"write"_s, QJsonDocument(arguments).toJson());
        };
        rig.say("SECRET " + prose(pastedBytes));
        pinned = false;
        const QList<EntryPtr> asked = rig.entries<UserMessage>();
        rig.run(command::LeaveOut{asked.first()->id});
        rig.say("The same words in an earlier turn are another message.");
        QVERIFY(rig.model.lastTurn().holds("<request>") && rig.model.lastTurn().holds("SECRET"));
        rig.run(command::LeaveOut{asked.last()->id});
        rig.say("And now?");
        QVERIFY(!rig.model.lastTurn().holds("SECRET") && rig.model.lastTurn().holds("<earlier>"));
    }

    void whenPinsFillTheWindowUnpinningMakesRoom() {
        Rig rig({});
        while (rig.all<event::Failed>().isEmpty() && rig.pasted < 20) {
            rig.chatUntil([&, before = rig.pasted] { return rig.pasted > before; });
            rig.start(command::Pin{rig.entries<UserMessage>().last()->id});
        }
        QVERIFY2(rig.warnings().contains(u"Unpin"), qPrintable(rig.warnings()));
        rig.say("Still there?");
        for (const EntryPtr &message : rig.entries<UserMessage>().mid(1, 6))
            rig.start(command::Pin{message->id, false});
        rig.say("And now?");
        QCOMPARE(rig.model.lastTurn().lastText(), u"And now?"_s);
        QVERIFY(rig.model.lastTurn().holds(plainTextOf(*rig.entries<UserMessage>().first())));
    }

    void aReplyThatIsLeftOutTakesItsArgumentsWithIt() {
        Rig rig({});
        rig.model.server.enqueue(chatReply({.calls = {{u"c"_s, u"write"_s, R"({"path":"a","content":"SECRET"})"}}}));
        rig.say("Write it.");
        rig.run(command::LeaveOut{rig.entries<AssistantMessage>().first()->id});
        rig.say("Go on.");
        QVERIFY(!rig.model.lastTurn().holds("SECRET"));
        QCOMPARE(rig.model.refusals, QStringList());
    }

    void aSummaryCanBeEditedOrUndone() {
        // A slow warm-up would put the compaction off until the window is full, where it cannot stay undone.
        Rig rig({.window = 32'768, .settings = {u"context.keptTokens=1000"_s, u"context.reusesPrefixes=false"_s}});
        rig.chatUntil([&] { return rig.rewriteState() == State::Ready; });
        rig.start(command::EditSummary{noEntry, "EDITED-EARLY"});
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        QVERIFY(rig.model.lastTurn().holds("EDITED-EARLY"));

        const EntryPtr applied = rig.entries<Rewrite>().last();
        rig.run(command::EditSummary{applied->id, "EDITED-LATE"});
        QCOMPARE(rig.entries<Rewrite>().last()->parent, applied->parent);
        rig.run(command::Continue{});
        QVERIFY(rig.model.lastTurn().holds("EDITED-LATE") && !rig.model.lastTurn().holds("DOC-1."));

        rig.run(command::UndoRewrite{applied->id});
        rig.restart();
        rig.run(command::Continue{});
        QVERIFY(rig.model.lastTurn().holds("DOC-1."));
    }
};

COPPICE_TEST(CompactionCommandsTest)

} // namespace coppice::test

#include "compaction_commands_test.moc"
