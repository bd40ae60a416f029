#include "compaction/servers.h"
#include "interchange/export/export.h"
#include "interchange/importer.h"
#include "rig/rig.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

class CompactionTest : public QObject {
    Q_OBJECT

    using State = RewriteStatus::State;

    static ScriptedReply heldSummary(const Seen &request) {
        return StrictModel::reply(request, {StrictModel::goodSummary()}).heldAt(4);
    }
    static void chatUntilSummaryIsHeld(Rig &rig) {
        rig.chatUntil([&] { return rig.rewriteState() == State::Summarising; }, false);
        rig.waitUntil([&] { return rig.model.server.heldCount() == 1; });
    }

private slots:
    void theSummaryIsAReplayAndTheNextTurnIsWarm_data() {
        QTest::addColumn<QStringList>("settings");
        QTest::addColumn<bool>("onePrefix");
        QTest::newRow("requests overlap") << QStringList() << false;
        QTest::newRow("one request and one prefix at a time")
            << QStringList{u"context.overlapsRequests=false"_s, u"context.keepsTwoPrefixes=false"_s} << true;
    }
    void theSummaryIsAReplayAndTheNextTurnIsWarm() {
        QFETCH(QStringList, settings);
        QFETCH(bool, onePrefix);
        Rig rig({.window = 32'768, .settings = settings});
        rig.model.cache = onePrefix ? StrictModel::Cache::OnePrefix : StrictModel::Cache::Prefixes;
        rig.chatUntil([&] { return rig.compactions().size() == 3; });

        Seen lastTurn = rig.model.seen.first();
        for (const Seen &request : std::as_const(rig.model.seen).mid(1)) {
            if (request.purpose == Purpose::Summary)
                QVERIFY(request.extends(lastTurn));
            if (request.purpose != Purpose::Turn)
                continue;
            QVERIFY(request.cached >=
                    0.9 * rig.model.countTokens(request.parts.first(request.parts.size() - 1).join()));
            QVERIFY(request.count("THE-SUMMARY") <= 1);
            lastTurn = request;
        }
        QCOMPARE(rig.model.requests(Purpose::Summary).size(), 3);
        QVERIFY(rig.model.requests(Purpose::Summary).last().holds("THE-SUMMARY"));
        QCOMPARE(rig.warnings(), QString());
        // A warm-up that gives way to a turn is booked even if it had not yet reached the server.
        const QList<LedgerRow> rows = must(rig.engine->store().ledger().rows(rig.session));
        const auto gaveWay = std::ranges::count_if(rows, [](const LedgerRow &row) {
            return row.account.purpose == Purpose::WarmUp && row.outcome == Outcome::Stopped;
        });
        QVERIFY(rows.size() - gaveWay <= rig.model.seen.size() && rig.model.seen.size() <= rows.size());
    }

    void theStatusGoesFromSummarisingToApplied() {
        Rig rig({});
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        QList<State> states;
        for (const RewriteStatus &status : rig.all<RewriteStatus>())
            if (!states.contains(status.state))
                states += status.state;
        QCOMPARE(states, (QList{State::None, State::Summarising, State::Warming, State::Ready, State::Applied}));
    }

    void turnsGoOnBesideASlowSummaryAndAreKeptInOrder() {
        Rig rig({.window = 32'768, .settings = {u"context.overlapsRequests=true"_s}});
        rig.model.onSummary = heldSummary;
        chatUntilSummaryIsHeld(rig);
        rig.say("FIRST-MEANWHILE");
        rig.say("SECOND-MEANWHILE");
        QCOMPARE(rig.model.server.heldCount(), 1);
        QVERIFY(rig.compactions().isEmpty());

        rig.model.server.release();
        rig.pause();
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        const QByteArray prompt = rig.model.lastTurn().parts.join();
        QCOMPARE(prompt.count("MEANWHILE"), 2);
        QVERIFY(prompt.indexOf("THE-SUMMARY") < prompt.indexOf("FIRST-MEANWHILE"));
        QVERIFY(prompt.indexOf("FIRST-MEANWHILE") < prompt.indexOf("SECOND-MEANWHILE"));
    }

    void onOneSlotTheSummaryGivesWayAndResumesFromItsText() {
        Rig rig({.window = 32'768, .settings = {u"context.overlapsRequests=false"_s}});
        rig.model.onSummary = [](const Seen &request) {
            if (request.lastRole() != u"assistant")
                return heldSummary(request);
            return StrictModel::reply(request, {StrictModel::goodSummary().mid(request.lastText().size())});
        };
        chatUntilSummaryIsHeld(rig);
        const qsizetype summary = rig.model.seen.last().number;
        QTest::qWait(50); // for its first words to arrive
        rig.say("meanwhile");
        QVERIFY(rig.model.server.requests().at(summary).abandoned);
        rig.pause();
        QVERIFY(rig.model.requests(Purpose::Summary).last().lastText().startsWith(u"## Goal"));
        QCOMPARE(rig.all<RewriteStatus>().last().summary, StrictModel::goodSummary());
    }

    void overlapIsTriedBesideTheSummaryAndNotOnATurn_data() {
        QTest::addColumn<bool>("overlaps");
        QTest::newRow("answered") << true;
        QTest::newRow("queued") << false;
    }
    void overlapIsTriedBesideTheSummaryAndNotOnATurn() {
        QFETCH(bool, overlaps);
        Rig rig({.window = 32'768});
        Servers &servers = rig.engine->servers();
        const Model model = rig.model.server.model();
        servers.setProfile(model, CacheProfile::fromJson(R"({"prefill":[1e9,1e6],"decode":[5e7,1e6]})"));
        rig.model.onSummary = [&](const Seen &request) {
            if (!overlaps)
                rig.model.server.enqueue(chatReply({"Late."}).heldAt(0));
            return heldSummary(request);
        };
        rig.chatUntil([&] { return rig.rewriteState() == State::Summarising; }, false);
        const auto findings = [&] { return servers.profileOf(model).findings(); };
        rig.waitUntil([&] { return findings().contains(CacheProfile::Trait::Overlap); });
        QCOMPARE(findings().value(CacheProfile::Trait::Overlap).holds, overlaps);
    }

    void withOnePrefixAResumedSummaryKeepsTheNewerTurnsCached() {
        Rig rig(
            {.window = 32'768, .settings = {u"context.overlapsRequests=false"_s, u"context.keepsTwoPrefixes=false"_s}});
        rig.model.onSummary = heldSummary;
        chatUntilSummaryIsHeld(rig);
        rig.say("meanwhile");
        rig.waitUntil([&] { return rig.model.requests(Purpose::Summary).size() == 2; });
        QVERIFY(rig.model.seen.last().extends(rig.model.lastTurn()));
    }

    void aCompactionInsideATurnKeepsItsRequestOpenAndRepeatsNothing() {
        Rig rig({.settings = {u"context.prune=false"_s}});
        rig.writeFile(u"long.txt"_s, prose(2200));
        int reads = 0;
        rig.model.onTurn = [&](const Seen &request) {
            if (request.lastText() == u"REQUEST-A")
                return calling(request, u"bash"_s, R"({"command":"echo line >> log.txt"})");
            if (request.holds("REQUEST-B") && ++reads <= 40)
                return calling(request, u"read"_s, R"({"path":"long.txt"})");
            return StrictModel::reply(request, {request.holds("REQUEST-B") ? "ANSWER-B" : "ANSWER-A"});
        };
        rig.say("REQUEST-A");
        const qsizetype turnsOfA = rig.model.seen.size();
        rig.say("REQUEST-B:  read it,\tagain and again");

        QVERIFY(rig.compactions().size() >= 2);
        for (const Seen &request : rig.model.requests(Purpose::Turn).mid(turnsOfA)) {
            QCOMPARE(request.count(R"(REQUEST-B:  read it,\tagain and again)"), 1);
            QCOMPARE(request.holds("REQUEST-A"), request.holds("ANSWER-A"));
        }
        QCOMPARE(plainTextOf(*rig.entries<AssistantMessage>().last()), "ANSWER-B");
        QCOMPARE(rig.readFile(u"log.txt"_s), "line\n");
        QCOMPARE(rig.compactions().last().filesRead, QStringList{u"long.txt"_s});
        QCOMPARE(rig.model.refusals, QStringList());
    }

    void aBadSummaryIsRefusedAndExcerptsWaitUntilThereIsNoRoom_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<bool>("cutOff");
        QTest::addColumn<QString>("reason");
        QTest::newRow("cut off") << StrictModel::goodSummary().chopped(2) << true << u"cut off"_s;
        QTest::newRow("stub") << QByteArray("We talked. It went well.") << false << u"stub"_s;
    }
    void aBadSummaryIsRefusedAndExcerptsWaitUntilThereIsNoRoom() {
        QFETCH(QByteArray, text);
        QFETCH(bool, cutOff);
        QFETCH(QString, reason);
        Rig rig({});
        rig.model.onSummary = [&](const Seen &request) {
            return StrictModel::reply(request, {.text = text, .cutOff = cutOff});
        };
        rig.chatUntil([&] { return rig.rewriteState() == State::Ready; });
        const Seen before = rig.model.lastTurn();
        for (int turn = 0; turn < 3; ++turn)
            rig.say(prose(800));
        QVERIFY(rig.model.lastTurn().extends(before));
        QVERIFY2(rig.warnings().contains(reason), qPrintable(rig.warnings()));

        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        QCOMPARE(rig.compactions().first().method, Compaction::Method::Extractive);
        QVERIFY(rig.model.lastTurn().holds("DOC-1."));
        QCOMPARE(rig.model.requests(Purpose::Summary).size(), 2);

        rig.chatUntil([&] { return rig.compactions().size() == 6; });
        QCOMPARE(rig.model.requests(Purpose::Summary).size(), 6);
        QVERIFY(rig.all<event::Failed>().isEmpty());
    }

    void lateTimingHoldsAReadySummaryUntilOnlyTheHeadroomIsLeft() {
        const auto turnsToSwap = [](const QString &timing) {
            Rig rig({.window = 32'768,
                     .settings = {u"context.thresholdPercent=40"_s, u"context.reusesPrefixes=false"_s, timing}});
            rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
            return rig.model.requests(Purpose::Turn).size();
        };
        QVERIFY(turnsToSwap(u"context.timing=late"_s) > turnsToSwap(u"context.timing=background"_s) * 3 / 2);
    }

    void aPreparedSummaryOutlastsARestartAndServesABranch() {
        Rig rig({});
        rig.chatUntil([&] { return rig.rewriteState() == State::Ready; });
        const EntryId covered = rig.leaf();
        rig.restart();
        rig.chatUntil([&] { return rig.compactions().size() == 1; });
        rig.run(command::GoTo{covered});
        rig.chatUntil([&] { return rig.compactions().size() == 2; });
        QCOMPARE(rig.model.requests(Purpose::Summary).size(), 1);
    }

    void aSummaryFromOneBranchLeavesAnOlderBranchItsOwnTurns() {
        Rig rig({.settings = {u"context.keptTokens=100"_s}});
        rig.chatUntil([&] { return rig.pasted == 4; });
        const EntryId fork = rig.leaf();
        rig.say("OLDER-BRANCH");
        const EntryId older = rig.leaf();
        rig.run(command::Send{{Text{prose(18'000)}}, false, fork});
        QCOMPARE(rig.compactions().size(), 1);
        QVERIFY(!rig.model.requests(Purpose::Summary).last().holds("OLDER-BRANCH"));

        rig.run(command::GoTo{older});
        rig.chatUntil([&] { return rig.compactions().size() == 2; });
        QCOMPARE(rig.model.requests(Purpose::Summary).size(), 1);
        QVERIFY(rig.model.lastTurn().holds("OLDER-BRANCH"));
    }

    void aServerThatIsOutCostsNoDetail() {
        Rig rig({});
        rig.model.onSummary = [](const Seen &) { return ScriptedReply::error(401, u"The key has expired."_s); };
        rig.chatUntil([&] { return !rig.all<event::Failed>().isEmpty() || !rig.compactions().isEmpty(); });
        QVERIFY(rig.compactions().isEmpty());
        QCOMPARE(rig.all<event::Failed>().last().error.code, ErrorCode::Authentication);

        rig.model.onSummary = [](const Seen &asked) { return StrictModel::reply(asked, {StrictModel::goodSummary()}); };
        rig.run(command::Continue{});
        QVERIFY(rig.model.lastTurn().holds("THE-SUMMARY"));
    }

    void aSummaryThatNobodyWarmsIsShownAsReady() {
        Rig paid({.settings = {u"prices=3,15,0.3,3.75"_s}});
        paid.chatUntil([&] { return paid.rewriteState() == State::Ready; });
        paid.restart();
        QCOMPARE(paid.rewriteState(), State::Ready);

        Rig uncached({.settings = {u"context.reusesPrefixes=false"_s}});
        uncached.chatUntil([&] { return uncached.rewriteState() == State::Ready; });
        uncached.start(command::EditSummary{noEntry, "EDITED"});
        QCOMPARE(uncached.rewriteState(), State::Ready);
    }

    void theChosenWayToSummariseIsUsed_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<int>("method");
        QTest::addColumn<QString>("model");
        const auto row = [](const char *setting, Compaction::Method method, const QString &model) {
            QTest::newRow(setting) << QString::fromUtf8(setting) << static_cast<int>(method) << model;
        };
        row("context.summary=serialised", Compaction::Method::Serialised, u"scripted"_s);
        row("context.summaryModel=cheap", Compaction::Method::Serialised, u"cheap"_s);
        row("context.summary=extractive", Compaction::Method::Extractive, {});
        row("context.timing=blocking", Compaction::Method::Replay, u"scripted"_s);
    }
    void theChosenWayToSummariseIsUsed() {
        QFETCH(QString, setting);
        Rig rig({.settings = {setting}});
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        QTEST(static_cast<int>(rig.compactions().first().method), "method");
        QTEST(rig.model.requests(Purpose::Summary).value(0).body.value(u"model").toString(), "model");
        QCOMPARE(rig.warnings(), QString());
    }

    void aSummariserMayThinkForEightThousandTokens_data() {
        QTest::addColumn<qint64>("window");
        for (const qint64 window : {32'768, 65'536, 131'072})
            QTest::addRow("%lld", window) << window;
    }
    void aSummariserMayThinkForEightThousandTokens() {
        QFETCH(qint64, window);
        Rig rig({.window = window, .adjust = [](Model &model) { model.maxOutput = 4096; }});
        rig.model.onSummary = [](const Seen &request) {
            const bool fits = request.body[u"max_tokens"].toInt() >= 9000;
            return StrictModel::reply(request, {.text = fits ? StrictModel::goodSummary() : "",
                                                .reasoning = prose(29'000),
                                                .cutOff = !fits,
                                                .pieceSize = 4000});
        };
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        QVERIFY2(rig.compactions().first().method != Compaction::Method::Extractive, qPrintable(rig.warnings()));
    }

    void aWaitingTurnIsToldWhyItsSummaryIsLate() {
        Rig rig({.settings = {u"context.timing=blocking"_s}});
        rig.model.onSummary = [asked = 0](const Seen &request) mutable {
            return ++asked == 1 ? ScriptedReply::error(500, u"Out of sorts."_s)
                                : StrictModel::reply(request, {StrictModel::goodSummary()});
        };
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        QVERIFY2(rig.warnings().contains(u"Out of sorts."), qPrintable(rig.warnings()));
    }

    void aSpanWithACompactionBetweenACallAndItsResultIsSentWhole_data() {
        QTest::addColumn<bool>("imported");
        QTest::newRow("after a restart") << false;
        QTest::newRow("exported for pi and imported") << true;
    }
    void aSpanWithACompactionBetweenACallAndItsResultIsSentWhole() {
        QFETCH(bool, imported);
        Rig rig({});
        rig.say("Begin.");
        const Store &store = rig.engine->store();
        EntryId id = rig.leaf();
        const EntryId call = id + 2;
        for (const Body &body : QList<Body>{
                 UserMessage{{Text{"Read it."}}}, AssistantMessage{{ToolCall{u"c"_s, u"read"_s, "{}"}}, u"scripted"_s},
                 Rewrite{{}, Compaction{"OLD-SUMMARY", {}, call}}, ToolResult{u"c"_s, u"read"_s, {Text{"THE-RESULT"}}},
                 Rewrite{{}, Compaction{"NEW-SUMMARY", {}, call}}}) {
            must(store.entries().append(rig.session, {id + 1, id, 1000 + id, body}));
            ++id;
        }
        if (imported) {
            const QString file = rig.folder.filePath(u"log.jsonl"_s);
            must(exportSession(store, rig.session, must(exportFormatNamed(u"pi"_s)), file));
            const auto unpriced = [](const QString &, const QString &) { return std::optional<Prices>(); };
            rig.session = must(importLogs(store, {{file}, unpriced})).newSessions.first();
        }
        rig.restart();
        if (imported)
            rig.run(command::SwitchModel{rig.model.server.model()});
        rig.say("Go on.");
        const Seen request = rig.model.lastTurn();
        QVERIFY(request.holds("NEW-SUMMARY") && !request.holds("OLD-SUMMARY") && request.holds("THE-RESULT"));
        QCOMPARE(rig.model.refusals, QStringList());
    }

    void aServerThatReusesNothingGetsNoReplayAndNoWarmUp() {
        Rig rig({.window = 32'768});
        rig.model.cache = StrictModel::Cache::None;
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        QCOMPARE(rig.compactions().first().method, Compaction::Method::Serialised);
        QVERIFY(rig.model.requests(Purpose::WarmUp).isEmpty());
        QVERIFY(rig.warnings().contains(u"reuses prefixes"));
    }

    void aWarmUpThatEvictsCostsOneSlowTurnEvenAcrossARestart() {
        Rig rig({.window = 32'768});
        rig.model.cache = StrictModel::Cache::OnePrefix;
        rig.chatUntil([&] { return rig.compactions().size() == 1; });
        rig.restart();
        rig.chatUntil([&] { return rig.compactions().size() == 3; });
        const auto isSlow = [](const Seen &turn) { return turn.tokens - turn.cached > 6000; };
        QCOMPARE(std::ranges::count_if(rig.model.requests(Purpose::Turn), isSlow), 1);
        QVERIFY(rig.warnings().contains(u"keeps two prefixes"));
    }

    void aTurnThatFailsBesideTheSummaryIsRetriedAlone() {
        Rig rig({.window = 32'768, .settings = {u"prices=1,1,0.1,0"_s}});
        rig.model.onSummary = heldSummary;
        chatUntilSummaryIsHeld(rig);
        rig.model.onTurn = [&](const Seen &request) {
            return rig.model.server.heldCount() > 0 ? ScriptedReply::error(500, u"Context size has been exceeded."_s)
                                                    : StrictModel::reply(request, {"Alone."});
        };
        const qsizetype before = rig.model.requests(Purpose::Turn).size();
        rig.say("one");
        rig.say("two");
        QCOMPARE(rig.model.requests(Purpose::Turn).size(), before + 3);
        QVERIFY(rig.all<event::Failed>().isEmpty());
        QVERIFY(rig.warnings().contains(u"overlaps requests"));
    }
};

COPPICE_TEST(CompactionTest)

} // namespace coppice::test

#include "compaction_test.moc"
