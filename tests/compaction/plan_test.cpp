#include "compaction/plan.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

class PlanTest : public QObject {
    Q_OBJECT

    static constexpr qint64 window = 131'072;

    static Circumstances withPausesOf(double seconds) {
        Circumstances now{.budget = Budget::of({.contextWindow = window, .maxOutput = 32'000}, {}),
                          .speeds = {.prefill = 1000, .decode = 50}};
        for (int step = 0; step < 10; ++step)
            now.pace.addStep(2000, Seconds{seconds}, Seconds{6});
        return now;
    }

    // Chats until a summary is planned, and gives the share of the window that is full then, in percent.
    static qint64 fillAtStart(const Circumstances &now, qsizetype systemBytes = 100) {
        Context context;
        EntryId id = 0;
        const auto add = [&](const Body &body) { context.append({.id = ++id, .body = body}); };
        add(Setup{.model = {.id = u"m"_s, .contextWindow = window},
                  .system = {{u"system"_s, Utf8("word ").repeated(systemBytes / 5)}}});
        while (!planAhead(context, now) && context.tokens() < window) {
            add(UserMessage{{Text{Utf8("word ").repeated(300)}}});
            add(AssistantMessage{{Text{"Noted."}}, u"m"_s});
        }
        return context.tokens() * 100 / window;
    }

private slots:
    void aSummaryWithTimeEnoughBeginsAtTheThreshold() { QCOMPARE(fillAtStart(withPausesOf(30)), 70); }

    void aSummaryThatWouldEndLateBeginsSoonerAboveAllBeforeAPause() {
        Circumstances now = withPausesOf(1);
        QCOMPARE(fillAtStart(now), 42);
        now.phase = Phase::BetweenSteps;
        QCOMPARE(fillAtStart(now), 55);
    }

    void anEarlySummaryWaitsUntilThereIsMuchToReplace() { QVERIFY(fillAtStart(withPausesOf(1), 160'000) > 50); }

    void onAPaidServerTheTailArrivesBeforeTheThreshold() {
        Circumstances paid = withPausesOf(30);
        paid.prices = Prices{};
        QVERIFY(QList<qint64>({57, 58}).contains(fillAtStart(paid)));
    }

    void whereNothingIsCachedASummaryComesSoonerAndKeepsMore() {
        Circumstances uncached = withPausesOf(30);
        uncached.traits.reusesPrefixes = false;
        QCOMPARE(fillAtStart(uncached), 33);
        QCOMPARE(tailToAwait(true, window / 2, uncached), 36'000);
        uncached.prices = Prices{};
        QVERIFY(QList<qint64>({42, 43}).contains(fillAtStart(uncached)));
        QCOMPARE(tailToAwait(true, window / 2, uncached), 26'666);
        QCOMPARE(tailToAwait(false, window / 2, uncached), 16'000);
    }

    void anEarlySummaryGathersALongerTailOnlyWherePausesWarmIt() {
        QCOMPARE(tailToAwait(true, window / 2, withPausesOf(30)), 24'000);
        QCOMPARE(tailToAwait(true, window * 3 / 4, withPausesOf(30)), 16'000);
        QCOMPARE(tailToAwait(true, window / 2, withPausesOf(0)), 16'000);
        QCOMPARE(tailToAwait(false, window / 2, withPausesOf(30)), 16'000);
    }

    void aSummaryIsAppliedBeforeALongContextPriceBegins() {
        Circumstances now = withPausesOf(30);
        now.prices = Prices{.tiers = {{.above = 80'000}}};
        QVERIFY(fillAtStart(now) * window / 100 + now.budget.keptTail < 80'000);
    }
};

COPPICE_TEST(PlanTest)

} // namespace coppice::test

#include "plan_test.moc"
