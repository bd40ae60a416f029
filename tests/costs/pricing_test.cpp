#include "costs/spending_cap.h"
#include "costs/totals.h"
#include "support/test_registry.h"

#include <QDateTime>
#include <QTest>

namespace coppice {

class PricingTest : public QObject {
    Q_OBJECT

private slots:
    void eachCacheLifetimeHasItsOwnRate() {
        QCOMPARE(priceOf({.cacheWrite = 600'000, .cacheWriteLong = 400'000}, {5, 25, 0.5, 6.25, 10}).toDecimal(),
                 "7.75");
        QCOMPARE(priceOf({1000, 4000, 3000, 4000}, {1, 0, 0.1, 1.25, 2.5}).toDecimal(), "0.01515");
    }

    void aMillionSmallAmountsAddUpExactly() {
        Money sum;
        const Money each = priceOf(17, 0.003625);
        for (int count = 0; count < 1'000'000; ++count)
            sum += each;
        QCOMPARE(sum.toDecimal(), "0.061625");
    }

    void absurdCountsNeverWrapAround() {
        const Money huge = priceOf(std::numeric_limits<qint64>::max(), 75);
        QVERIFY(huge + huge >= Money::fromDollars(1e6));
    }

    void theTierAndTheHourChooseTheRates() {
        const Prices prices{{2}, {{200'000, {4}}}, OffPeak{0.5, {1, 2, 3}}};
        const auto input = [&](qint64 tokens, const QString &time) {
            return ratesAt(prices, tokens, QDateTime::fromString(time, Qt::ISODate).toMSecsSinceEpoch()).input;
        };
        QCOMPARE(input(200'000, u"2027-01-04T01:00:00Z"_s), 2);
        QCOMPARE(input(200'001, u"2027-01-08T03:59:59Z"_s), 4);
        QCOMPARE(input(200'001, u"2027-01-04T04:00:00Z"_s), 2);
        QCOMPARE(input(10, u"2027-01-09T02:00:00Z"_s), 1); // a Saturday
    }

    void eachBasisIsToldApart() {
        LedgerRow row{.usage = {.uncachedInput = 1'000'000}, .totalMs = 200'000};
        QCOMPARE(Totals::of(row).costText(), u"unpriced"_s);
        row.rates = Rates{};
        QCOMPARE(Totals::of(row).costText(), u"3 min 20 s"_s);
        row.rates = Rates{1204.5};
        QCOMPARE(Totals::of(row).costText(), u"$1,204.50"_s);
        row.estimated = true;
        QCOMPARE(Totals::of(row).costText(), u"≈$1,204.50"_s);
        row.usage.reportedDollars = 0.0042;
        QCOMPARE(Totals::of(row).reported.toString(), u"$0.0042"_s);
        QCOMPARE(Totals::of(row).cost(), Totals::of(row).reported);
    }

    void aBreakCostsWhatAHitWouldHaveSaved() {
        const LedgerRow row{.usage = {.cacheRead = 10'000, .cacheWrite = 100'000, .output = 50},
                            .rates = Rates{5, 25, 0.5, 6.25, 10},
                            .firstTokenMs = 5000,
                            .cacheBreak = CacheBreak{.tokens = 80'000}};
        QCOMPARE(row.breakCost().toDecimal(), "0.46");
        QCOMPARE(row.breakMs(), 4000);
        QCOMPARE(row.saved().toDecimal(), "-0.08");
    }

    void aServerThatSaysNothingHasNoHitRate() {
        Totals totals = Totals::of({.usage = {.uncachedInput = 1000}});
        QVERIFY(!totals.hitRate());
        totals += Totals::of({.usage = {.uncachedInput = 10, .cacheRead = 90, .cacheReported = true}});
        QCOMPARE(percentText(totals.hitRate()), u"90.0 %"_s);
    }

    void aCapAllowsUpToItsLimit() {
        const SpendingCap cap{u"caps.day"_s, u"today"_s, Money::fromDollars(1), Money::fromDollars(0.75)};
        QVERIFY(cap.allow(Money::fromDollars(0.25)));
        QCOMPARE(cap.allow(Money::fromDollars(0.25) + Money{1}).error().code, ErrorCode::SpendingCap);
    }
};

COPPICE_TEST(PricingTest)

} // namespace coppice

#include "pricing_test.moc"
