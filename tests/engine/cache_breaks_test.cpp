#include "costs/break_wording.h"
#include "reports/report.h"
#include "support/booked_session.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice {

class CacheBreaksTest : public QObject {
    Q_OBJECT

    using Cause = CacheBreak::Cause;

    static CacheBreak breakOf(const LedgerRow &row) { return row.cacheBreak.value_or(CacheBreak{.offset = -1}); }
    static LedgerRow forecast(const test::BookedSession &t, EntryId leaf,
                              const std::function<void(Setup &)> &change = {}) {
        return test::must(forecastFor(t.store, t.settings, t.session, leaf, change)).request;
    }

private slots:
    void aSessionThatOnlyGrowsOrBranchesHasNoBreak() {
        test::BookedSession t;
        const LedgerRow first = t.turn();
        for (int count = 0; count < 5; ++count)
            t.turn();
        QVERIFY(!forecast(t, t.leaf()).cacheBreak && !forecast(t, first.produced).cacheBreak);
        test::must(t.store.sessions().setLeaf(t.session, first.produced));
        t.turn("another way", first.usage.prompt());
        QCOMPARE(test::must(t.store.ledger().totals(t.session)).breaks, 0);
    }

    void aMissOnTheServerIsToldFromAChangedTool() {
        test::BookedSession t;
        t.turn();
        const LedgerRow hit = t.turn();
        const LedgerRow dropped = t.turn("go on", 1500);
        QCOMPARE(breakOf(dropped).cause, Cause::Server);
        QCOMPARE(breakOf(dropped).tokens, hit.usage.prompt() - 1500);
        QCOMPARE(dropped.breakCost(), priceOf(hit.usage.prompt() - 1500, 6.25 - 0.5));

        t.setup.tools[1].description[123] = '!';
        t.add(t.setup);
        const LedgerRow changed = t.turn("go on", 0);
        QCOMPARE(headlineOf(breakOf(changed)), u"tool \"deploy\" changed"_s);
        QCOMPARE(breakOf(changed).offset, 123);
        QVERIFY(changed.breakCost() > Money{} && changed.breakMs() > 0);
        const Difference::Excerpt excerpt =
            test::must(inspectPast(t.record(), changed.produced)).difference.value_or(Difference{}).excerpt();
        QVERIFY(excerpt.before.startsWith(u"d word") && excerpt.after.startsWith(u"! word"));
    }

    void changesToTheSystemPromptAndToAnOldMessageAreFoundAtTheirOffsets() {
        test::BookedSession t;
        const LedgerRow first = t.turn();
        t.turn();
        t.setup.system[0].text[3000] = '!';
        t.add(t.setup);
        const CacheBreak system = breakOf(t.turn("go on", 0));
        QCOMPARE(std::tuple(system.cause, system.where, system.offset), std::tuple(Cause::System, u"Rules"_s, 3000));

        Utf8 edited = t.words(5000);
        edited[777] = '!';
        t.add(Rewrite{{{first.leaf, Replacement::Reason::Trimmed, edited}}});
        const CacheBreak history = breakOf(t.turn("go on", 1700));
        QCOMPARE(std::tuple(history.cause, history.where, history.offset),
                 std::tuple(Cause::History, u"entry 2 (user)"_s, 777));
    }

    void aPauseThatOutlastsTheCacheIsExpiryUnlessAKeepAliveRenewedIt() {
        test::BookedSession t;
        t.clock -= 3'600'000;
        t.turn();
        QCOMPARE(breakOf(forecast(t, t.leaf())).cause, Cause::Expired);
        t.clock += 400'000;
        QCOMPARE(breakOf(t.turn("back", 0)).cause, Cause::Expired);

        Request keepAlive = t.nextRequest();
        keepAlive.purpose = Purpose::KeepAlive;
        test::must(t.bookkeeper.record(
            t.session, t.leaf(), noEntry, keepAlive,
            {.usage = Usage{.cacheRead = t.lastPrompt, .cacheReported = true}, .timings = {t.clock + 200'000}}));
        t.clock += 400'000;
        QCOMPARE(breakOf(t.turn("back", 0)).cause, Cause::Server);
    }

    void aCompactionIsABreakOnlyIfItWasNotWarmed() {
        for (const bool warmed : {true, false}) {
            test::BookedSession t;
            t.turn();
            t.turn();
            const EntryId kept = t.turn().leaf;
            t.add(Rewrite{.compaction = Compaction{.summary = "So far.", .firstKept = kept}});
            const qint64 future = t.nextRequest().estimatedTokens;
            const LedgerRow after = t.turn(t.words(9000), warmed ? future : 1700);
            QCOMPARE(after.cacheBreak.has_value(), !warmed);
            QVERIFY(warmed || breakOf(after).where == byCompaction);
            QCOMPARE(test::must(inspectPast(t.record(), after.produced)).messages.first().form,
                     InspectedPart::Form::Summary);
        }
    }

    void aPruneIsListedWithItsCost() {
        test::BookedSession t;
        t.say("read it");
        t.add(AssistantMessage{{ToolCall{u"c"_s, u"read"_s, "{}"}}, t.setup.model.id});
        const EntryId result = t.add(ToolResult{u"c"_s, u"read"_s, {Text{t.words(8000)}}});
        t.turn();
        t.add(Rewrite{{{result, Replacement::Reason::Pruned, "[pruned]"}}});
        const LedgerRow expected = forecast(t, t.leaf());
        const LedgerRow after = t.turn("go on", expected.usage.cacheRead);
        QVERIFY(breakOf(after).where == byPruning && breakOf(expected).where == byPruning);
        QVERIFY(std::abs(breakOf(after).tokens - breakOf(expected).tokens) < 20);
        const Report report = test::must(reportOf(t.store, {}));
        QCOMPARE(report.causes[Cause::History].breakCost, priceOf(breakOf(after).tokens, 5.75));
        QCOMPARE(report.dearestBreaks.first().request.node(), after.produced);
    }

    void aModelSwitchIsPricedBeforeItIsMadeAndTheWayBackIsCheap() {
        test::BookedSession t;
        t.turn();
        const LedgerRow last = t.turn();
        const auto toOther = [](Setup &setup) { setup.model.id = u"claude-y"_s; };
        const LedgerRow cold = forecast(t, t.leaf(), toOther);
        QCOMPARE(breakOf(cold).cause, Cause::Model);
        QVERIFY(std::abs(breakOf(cold).tokens - last.usage.prompt()) < 20);
        QCOMPARE(cold.breakCost(), priceOf(breakOf(cold).tokens, 5.75));

        Setup other = t.setup;
        toOther(other);
        t.add(other);
        QCOMPARE(breakOf(t.turn(t.words(1000), 0)).cause, Cause::Model);
        t.add(t.setup);
        QCOMPARE(forecast(t, t.leaf()).usage.cacheRead, last.usage.prompt());
    }

    void aPromptIsCachedEvenIfItsReplyWasStopped() {
        test::BookedSession t;
        t.turn();
        t.setup.model.id = u"claude-y"_s;
        t.add(t.setup);
        const EntryId leaf = t.say("go on");
        const Request request = t.nextRequest();
        const Usage atItsStart{.cacheWrite = request.estimatedTokens, .output = 1, .cacheReported = true};
        test::must(t.bookkeeper.record(t.session, leaf, noEntry, request,
                                       {.blocks = {Text{t.words(100)}},
                                        .usage = atItsStart,
                                        .timings = {t.clock + 5000},
                                        .error = Error{ErrorCode::Cancelled}}));
        QVERIFY(!forecast(t, leaf).cacheBreak);
    }

    void aForkGoesOnFromItsSourcesCache() {
        test::BookedSession t;
        const LedgerRow last = t.turn();
        t.session = test::must(t.store.sessions().fork(t.session, t.leaf()));
        const Forecast next = test::must(forecastFor(t.store, t.settings, t.session, t.leaf()));
        QCOMPARE(next.request.usage.cacheRead, last.usage.prompt());
        QCOMPARE(next.expiresAt, last.time + last.firstTokenMs + 300'000);
        QCOMPARE(breakOf(t.turn("go on", 0)).cause, Cause::Server);
    }

    void thePartsOfARequestAddUpToWhatTheServerCounted() {
        test::BookedSession t;
        t.turn();
        const LedgerRow row = t.turn();
        qint64 tokens = 0;
        qint64 cached = 0;
        QStringList names;
        for (const auto &[title, parts] : test::must(inspectPast(t.record(), row.produced)).groups()) {
            for (const InspectedPart &part : parts) {
                tokens += part.tokens;
                cached += part.cachedTokens;
                names += part.name;
            }
        }
        QCOMPARE(std::pair(tokens, cached), std::pair(row.usage.prompt(), row.usage.cacheRead));
        QCOMPARE(names.join(u','), u"read,deploy,Role,Rules,entry 2 (user),entry 3 (assistant),entry 4 (user)"_s);
    }
};

COPPICE_TEST(CacheBreaksTest)

} // namespace coppice

#include "cache_breaks_test.moc"
