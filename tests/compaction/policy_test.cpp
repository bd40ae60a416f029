#include "compaction/keep_alive.h"
#include "compaction/pace.h"
#include "compaction/summary_check.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

class PolicyTest : public QObject {
    Q_OBJECT

    static Pace paceWithPausesOf(double seconds) {
        Pace pace;
        for (int step = 0; step < 10; ++step)
            pace.addStep(2000, Seconds{seconds}, Seconds{6});
        return pace;
    }
    static constexpr Speeds speeds{.prefill = 1000, .decode = 50};

private slots:
    void timeIsTakenFromTurnsOnlyWhenPausesWillNotDoAndNeverMuch() {
        const Backlog backlog{.toWrite = 2000, .toWarm = 2000};
        QCOMPARE(timeToTake(backlog, 20'000, false, paceWithPausesOf(20), speeds).count(), 0.0);
        QCOMPARE(timeToTake(backlog, 20'000, false, paceWithPausesOf(2), speeds).count(), 2.2);
        QCOMPARE(timeToTake(backlog, -1, false, paceWithPausesOf(2), speeds).count(), 2.2);
        QCOMPARE(timeToTake(backlog, -1, true, paceWithPausesOf(2), speeds).count(), 2.2 * 2.2);
        QCOMPARE(timeToTake(backlog, -1, false, paceWithPausesOf(0), speeds).count(), 2.2 * 4);
        QCOMPARE(timeToTake(backlog, 20'000, false, Pace(), speeds).count(), 0.0);
    }

    void aTurnDoesNotWaitForWarmingThatTheComingPausesWillDo() {
        const Backlog backlog{.toWarm = 20'000};
        QCOMPARE(timeToTake(backlog, 30'000, false, paceWithPausesOf(2), speeds).count(), 0.0);
        QCOMPARE(timeToTake(backlog, 10'000, false, paceWithPausesOf(2), speeds).count(), 2.2);
        QVERIFY(timeToTake(backlog, 30'000, false, paceWithPausesOf(0), speeds).count() > 2.2);
    }

    void aQuickLoopGrowsFurtherDuringTheSameWork() {
        const Backlog backlog{.toWrite = 2000, .toWarm = 2000};
        QVERIFY(growthDuring(backlog, paceWithPausesOf(1), speeds) >
                3 * growthDuring(backlog, paceWithPausesOf(20), speeds));
    }

    void aCacheIsKeptAliveOnlyWhileThatIsExpectedToPay() {
        const Rates rates{.input = 3, .cacheRead = 0.3, .cacheWrite = 3.75};
        QVERIFY(keepAliveWillPay(rates, 100'000, 0, false));
        QVERIFY(!keepAliveWillPay(rates, 5000, 0, false));
        QVERIFY(!keepAliveWillPay(rates, 100'000, 8, false));
        QVERIFY(keepAliveWillPay(rates, 100'000, 8, true));
        QVERIFY(!keepAliveWillPay(rates, 100'000, 11, true));
    }

    void aSummaryIsRefusedForEachOfItsFaults() {
        const Utf8 good = summarySections().join("\nSomething that happened here, in words.\n");
        const SummaryBounds roomy{.replaced = 1000, .room = 1000};
        const auto why = [](const Reply &reply, const SummaryBounds &bounds) {
            const auto checked = checkedSummary(reply, bounds);
            return checked ? QString() : checked.error().message;
        };
        QCOMPARE(why({{Text{good}}}, roomy), QString());
        QVERIFY(why({{Text{good}}, true}, roomy).contains(u"cut off"));
        QVERIFY(why({{Text{good}, ToolCall{}}}, roomy).contains(u"tool"));
        QVERIFY(why({{Text{summarySections().join('\n')}}}, roomy).contains(u"stub"));
        QVERIFY(why({{Text{QByteArray("An answer instead. ").repeated(30)}}}, roomy).contains(u"stub"));
        QVERIFY(why({{Text{good}}}, {.replaced = 50, .room = 1000}).contains(u"no smaller"));
        QVERIFY(why({{Text{good}}}, {.replaced = 1000, .room = 50}).contains(u"60 %"));
    }
};

COPPICE_TEST(PolicyTest)

} // namespace coppice::test

#include "policy_test.moc"
