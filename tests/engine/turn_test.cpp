#include "rig/rig.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

class TurnTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeIsMadeOnlyOnceApproved() {
        Rig rig({.settings = {u"approve=ask"_s}});
        rig.model.onTurn = [](const Seen &request) {
            return request.lastRole() == u"tool" ? StrictModel::reply(request, {"Written."})
                                                 : calling(request, u"write"_s, R"({"path":"a.txt","content":"hi"})");
        };
        rig.start(command::Send{{Text{"Write it"}}});
        rig.waitUntil([&] { return !rig.all<ApprovalRequest>().isEmpty(); });
        QCOMPARE(rig.readFile(u"a.txt"_s), "");
        rig.run(ApprovalAnswer{rig.all<ApprovalRequest>().last().id, true});
        QCOMPARE(rig.readFile(u"a.txt"_s), "hi");
        QCOMPARE(plainTextOf(*rig.entries<AssistantMessage>().last()), "Written.");
        QCOMPARE(rig.all<event::Titled>().last().title, u"Write it"_s);
    }

    void aReopenedSessionSendsTheSameBytesAgain() {
        Rig rig({});
        rig.writeFile(u"a.txt"_s, "contents");
        rig.model.onTurn = [](const Seen &request) {
            return request.lastRole() == u"tool" ? StrictModel::reply(request, {.text = "Done.", .reasoning = "Hm."})
                                                 : calling(request, u"read"_s, R"({ "path": "a.txt", "limit": 1.0 })");
        };
        for (const char *text : {"one", "two", "three"})
            rig.say(text);
        const QByteArray before = rig.model.server.requests().last().body;
        const Seen earlier = rig.model.lastTurn();
        rig.restart();
        rig.say("four");
        QVERIFY(rig.model.lastTurn().extends(earlier));
        const qsizetype start = before.indexOf(R"("messages":[)");
        const QByteArray history = before.mid(start, before.lastIndexOf(R"("role":"tool")") - start);
        QVERIFY(history.size() > 300 && rig.model.server.requests().last().body.contains(history));
    }

    void aFailedRequestStaysInPlaceAndCanBeRetried() {
        Rig rig({});
        rig.model.server.enqueue(ScriptedReply::error(404, u"The model `scripted` does not exist."_s));
        rig.say("my text");
        const EntryPtr failed = rig.entries<AssistantMessage>().last();
        QCOMPARE(failed->as<AssistantMessage>()->error->code, ErrorCode::UnknownModel);
        QCOMPARE(rig.all<event::Failed>().size(), 1);

        rig.run(command::Continue{});
        QCOMPARE(rig.entries<AssistantMessage>().last()->parent, failed->parent);
        QCOMPARE(rig.model.lastTurn().lastText(), u"my text"_s);
        QCOMPARE(must(rig.engine->store().ledger().rows(rig.session)).size(), 2);
    }

    void aCutStreamIsRetriedAndItsCallNeverRuns() {
        Rig rig({});
        const ScriptedReply call = chatReply({.calls = {{u"c"_s, u"write"_s, R"({"path":"a.txt","content":"x"})"}}});
        rig.model.server.enqueue(call.cutAfter(call.pieces.size() - 2));
        rig.say("go");
        QVERIFY(
            std::ranges::count(rig.all<event::Activity>(), event::Activity::State::Retrying, &event::Activity::state));
        QCOMPARE(plainTextOf(*rig.entries<AssistantMessage>().last()), "Noted.");
        QVERIFY(rig.entries<ToolResult>().isEmpty());
    }

    void brokenCallsAreExplainedToTheModelAndEndTheTurnIfTheyGoOn_data() {
        QTest::addColumn<QByteArray>("arguments");
        QTest::addColumn<bool>("cutOff");
        QTest::newRow("not JSON") << QByteArray(R"({"path":"a.txt","content":)") << false;
        QTest::newRow("cut off") << QByteArray(R"({"path":"a.txt","content":"x"})") << true;
    }
    void brokenCallsAreExplainedToTheModelAndEndTheTurnIfTheyGoOn() {
        QFETCH(QByteArray, arguments);
        QFETCH(bool, cutOff);
        Rig rig({});
        rig.model.onTurn = [&](const Seen &request) {
            return StrictModel::reply(
                request, {.calls = {{u"c%1"_s.arg(request.number), u"write"_s, arguments}}, .cutOff = cutOff});
        };
        rig.say("go");
        QCOMPARE(rig.model.seen.size(), 3);
        QCOMPARE(rig.all<event::Failed>().last().error.code, ErrorCode::BadToolCall);
        QCOMPARE(rig.readFile(u"a.txt"_s), "");

        rig.model.onTurn = [](const Seen &request) { return StrictModel::reply(request, {"Fine."}); };
        rig.say("go on");
        QCOMPARE(plainTextOf(*rig.entries<AssistantMessage>().last()), "Fine.");
        QCOMPARE(rig.model.refusals, QStringList());
    }

    void stopKeepsWhatWasWrittenAndReturnsWhatWasQueued() {
        Rig rig({});
        rig.model.server.enqueue(chatReply({.text = "The first half, and the rest", .pieceSize = 14}).heldAt(3));
        rig.start(command::Send{{Text{"go"}}});
        rig.start(command::Send{{Text{"later"}}});
        rig.waitUntil([&] { return !rig.all<event::Streamed>().isEmpty(); });
        rig.run(command::Stop{});
        const auto stopped = *rig.entries<AssistantMessage>().last()->as<AssistantMessage>();
        QCOMPARE(stopped.outcome, Outcome::Stopped);
        QVERIFY(textOf(stopped.blocks).startsWith("The first half"));
        QCOMPARE(textOf(rig.all<event::Returned>().last().blocks), "later");
        QVERIFY(rig.all<event::Failed>().isEmpty());
        QTRY_VERIFY(rig.model.server.requests().last().abandoned);
    }

    void steeringJoinsTheTurnAndFollowUpsComeAfterIt() {
        Rig rig({});
        rig.writeFile(u"a.txt"_s, "contents");
        rig.model.server.enqueue(chatReply({.calls = {{u"c"_s, u"read"_s, R"({"path":"a.txt"})"}}}));
        rig.start(command::Send{{Text{"first"}}});
        rig.start(command::Send{{Text{"follow-up"}}});
        rig.start(command::Send{{Text{"steering"}}, true});
        rig.waitUntil([&] { return rig.all<event::Settled>().size() == 2; });
        QCOMPARE(rig.model.seen.size(), 2);
        QCOMPARE(rig.model.seen.first().lastText(), u"steering"_s);
        QVERIFY(rig.model.seen.first().holds("contents"));
        QCOMPARE(rig.model.seen.last().lastText(), u"follow-up"_s);
    }

    void aBranchSeesOnlyItsOwnPathAndTheSummaryCarriedOver() {
        Rig rig({});
        rig.say("trunk");
        const EntryId fork = rig.leaf();
        rig.say("LEFT " + prose(4000));
        rig.run(command::Send{{Text{"right"}}, false, fork});
        QVERIFY(rig.model.lastTurn().holds("trunk") && !rig.model.lastTurn().holds("LEFT"));

        rig.say("MORE " + prose(4000));
        rig.run(command::GoTo{fork, true});
        rig.waitUntil([&] { return !rig.entries<BranchSummary>().isEmpty(); });
        const Seen asked = rig.model.requests(Purpose::Summary).last();
        QVERIFY(asked.holds("MORE") && !asked.holds("trunk"));
        rig.say("third");
        QVERIFY(rig.model.lastTurn().holds("THE-SUMMARY") && !rig.model.lastTurn().holds("MORE"));
    }

    void aTurnGoesOnWhileAnImportAddsToItsSession() {
        Rig rig({});
        const Store importer = must(Store::open(rig.engine->store().file()));
        const auto grow = [&] {
            const EntryId id = must(importer.sessions().find(rig.session)).lastEntry + 1;
            must(importer.entries().append(rig.session, Entry{id, 1, 0, UserMessage{{Text{"IMPORTED"}}}}));
        };
        rig.model.onTurn = [&](const Seen &request) {
            grow();
            return StrictModel::reply(request, {"Fine."});
        };
        grow();
        rig.say("a paste that cannot fit " + prose(60'000));
        grow();
        rig.say("and a short one");
        QVERIFY(rig.all<event::Failed>().isEmpty());
        QCOMPARE(rig.entries<AssistantMessage>().size(), 2);
        QCOMPARE(rig.leaf(), rig.entries<AssistantMessage>().last()->id);
        QVERIFY(!rig.model.lastTurn().holds("IMPORTED"));

        const EntryPtr paste = rig.entries<UserMessage>().first();
        QVERIFY(blocksOf<Text>(contentOf(*paste)).first().spill);
        QVERIFY(plainTextOf(*paste).contains("recall entry " + QByteArray::number(paste->id) + " has"));
    }

    void aSecondEngineOnlyReadsUntilTheFirstLetsGo() {
        Rig rig({});
        const auto second = must(Engine::start(Home::in(rig.home.path())));
        QList<event::Event> heard;
        connect(second.get(), &Engine::happened, [&](SessionId, const event::Event &event) { heard += event; });
        must(second->open(rig.session));
        QVERIFY(std::get<event::Opened>(heard.first()).readOnly);
        heard.clear();
        second->perform(rig.session, command::Send{{Text{"mine"}}});
        QCOMPARE(textOf(std::get<event::Returned>(heard.at(0)).blocks), "mine");
        QCOMPARE(std::get<event::Failed>(heard.at(1)).error.code, ErrorCode::Locked);

        rig.say("from the first");
        rig.engine->close(rig.session);
        second->perform(rig.session, command::Send{{Text{"mine"}}});
        QTRY_COMPARE(rig.model.seen.size(), 2);
        QVERIFY(rig.model.lastTurn().holds("from the first"));
    }

    void aMessageOverTheLimitIsHandedBack() {
        Rig rig({});
        rig.run(command::Send{{Text{"x"}, Image{u"image/png"_s, QByteArray(100'000'000, Qt::Uninitialized)}}});
        QVERIFY(rig.all<event::Failed>().value(0).error.message.startsWith(u"A message may have 100 MB"));
        QCOMPARE(textOf(rig.all<event::Returned>().value(0).blocks), "x");
        QVERIFY(rig.entries<UserMessage>().isEmpty());
    }
};

COPPICE_TEST(TurnTest)

} // namespace coppice::test

#include "turn_test.moc"
