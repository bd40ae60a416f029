#include "settings/settings.h"
#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice {

class LedgerTest : public QObject {
    Q_OBJECT

private slots:
    void aRowReadsBackTheSame() {
        const test::TemporaryStore t;
        const QList<LedgerRow> rows{{.session = t.session, .id = 1},
                                    {t.session,
                                     2,
                                     3,
                                     1'800'000'000'000,
                                     {u"/p"_s, u"s"_s, u"m"_s, Purpose::KeepAlive, true},
                                     Outcome::Stopped,
                                     {1, 2, 3, 4, 5, true, 0.25},
                                     true,
                                     Rates{1, 2, 0.006, 4, 5},
                                     6,
                                     7,
                                     {~0ULL, 8},
                                     CacheBreak{CacheBreak::Cause::System, u"Rules"_s, 9, 10, 1},
                                     ~1ULL,
                                     11,
                                     12,
                                     2}};
        test::must(t.store.ledger().add(rows));
        QVERIFY(test::must(t.store.ledger().rows(t.session)) == rows);
        QVERIFY(test::must(t.store.ledger().breaks(t.session)) == rows.mid(1));
        QCOMPARE(test::must(t.store.ledger().costByEntry(t.session)).value(3), Money::fromDollars(0.25));
        QCOMPARE(test::must(t.store.ledger().billed(t.session)), Money{});
    }

    void someRowsAreThoseOfTheLeavesAndTheNewestEachOnce() {
        const test::TemporaryStore t;
        QList<LedgerRow> rows;
        for (const EntryId leaf : {9, 2, 2, 7, 5, 3})
            rows += LedgerRow{.session = t.session, .leaf = leaf, .time = rows.size(), .id = rows.size() + 1};
        test::must(t.store.ledger().add(rows));
        test::must(t.store.ledger().book({.session = test::must(t.store.sessions().create(QString())), .leaf = 2}));
        QVERIFY(test::must(t.store.ledger().someRows(t.session, {2, 3, 4}, 2)) == rows.mid(1, 2) + rows.mid(4));
    }

    void aRequestThatALogRestatesCountsOnceWithItsHighestCounts() {
        const test::TemporaryStore t;
        const auto line = [](SessionId session, qint64 output) {
            return LedgerRow{.session = session,
                             .usage = {.uncachedInput = 100, .output = output},
                             .rates = Rates{1, 5},
                             .origin = 42};
        };
        QCOMPARE(test::must(t.store.ledger().add({line(1, 9), line(1, 9)})), 1);
        QCOMPARE(test::must(t.store.ledger().add({line(2, 159), line(2, 20)})), 0);
        QVERIFY(test::must(t.store.ledger().totals(1)) == Totals::of(line(1, 159)));
        QCOMPARE(test::must(t.store.ledger().totals(2)).requests, 0);
    }

    void unpricedRowsArePricedOnceAndFrozenRatesStay() {
        const test::TemporaryStore t;
        const LedgerRow unpriced{
            .session = t.session, .account = {.model = u"new"_s}, .usage = {.uncachedInput = 1'000'000}};
        LedgerRow priced = unpriced;
        priced.rates = Rates{1};
        test::must(t.store.ledger().add({unpriced, priced}));
        QCOMPARE(test::must(t.store.ledger().totals(t.session)).costText(), u"$1.00 + unpriced"_s);

        for (const double rate : {3.0, 7.0})
            test::must(t.store.ledger().priceUnpriced({.prices = Rates{rate}}));
        const Totals totals = test::must(t.store.ledger().totals(t.session));
        QCOMPARE(totals.costText(), u"$4.00"_s);
        QCOMPARE(totals.requests, 2);
    }

    void unpricedRowsTakeThePricesOfTheirSessionsProject() {
        const test::TemporaryStore t;
        const SessionId inside = test::must(t.store.sessions().create(u"/src/lexer/docs"_s));
        const SessionId beside = test::must(t.store.sessions().create(u"/src/lexer"_s));
        for (const SessionId session : {inside, beside})
            test::must(t.store.ledger().add(QList<LedgerRow>(
                2001, {.session = session, .account = {u"/src/lexer"_s, {}, u"new"_s}, .usage = {1000}})));
        Settings settings;
        settings.projects[u"/src/lexer/docs"_s] = std::make_shared<const Settings>(Settings{.prices = Rates{1000}});

        test::must(t.store.ledger().priceUnpriced(settings, u"another"_s));
        QCOMPARE(test::must(t.store.ledger().totals(inside)).costText(), u"unpriced"_s);
        test::must(t.store.ledger().priceUnpriced(settings));
        QCOMPARE(test::must(t.store.ledger().totals(inside)).costText(), u"$2,001.00"_s);
        QCOMPARE(test::must(t.store.ledger().totals(beside)).costText(), u"unpriced"_s);
    }

    void theLastTurnOnAPathIsFoundAcrossBranchesAndForks() {
        const test::TemporaryStore t;
        const EntryId first = t.say("first");
        const EntryId second = t.say("second");
        const EntryId other = t.say("other", first);
        const auto turn = [&](EntryId leaf) {
            return LedgerRow{.session = t.session, .leaf = leaf, .usage = {.uncachedInput = 9}, .id = leaf};
        };
        test::must(t.store.ledger().add(
            {turn(first), turn(second), {.session = t.session, .leaf = other, .outcome = Outcome::Failed}}));
        QVERIFY(test::must(t.store.ledger().lastTurnOnPath(t.session, other)) == turn(first));
        const SessionId fork = test::must(t.store.sessions().fork(t.session, second));
        QVERIFY(test::must(t.store.ledger().lastTurnOnPath(fork, second)) == turn(second));
    }
};

COPPICE_TEST(LedgerTest)

} // namespace coppice

#include "ledger_test.moc"
