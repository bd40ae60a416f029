#include "support/booked_session.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice {

class BookkeeperTest : public QObject {
    Q_OBJECT

    static bool admitsATurn(test::BookedSession &t) {
        Request request = t.nextRequest();
        return t.bookkeeper.admit(t.session, request).has_value();
    }

private slots:
    void aStoppedRequestIsAnEstimateAndARefusedOneIsFree() {
        test::BookedSession t;
        const LedgerRow first = t.turn();
        const EntryId leaf = t.say("more");
        const Request request = t.nextRequest();
        test::must(t.bookkeeper.record(t.session, leaf, noEntry, request, {.error = Error{ErrorCode::RateLimited}}));
        test::must(t.bookkeeper.record(
            t.session, leaf, noEntry, request,
            {.blocks = {Text{t.words(100)}}, .error = Error{ErrorCode::Cancelled}, .accepted = true}));
        const QList<LedgerRow> rows = test::must(t.store.ledger().rows(t.session));
        QCOMPARE(std::pair(rows[1].outcome, rows[1].cost()), std::pair(Outcome::Failed, Money{}));
        QCOMPARE(std::pair(rows[2].outcome, rows[2].basis()), std::pair(Outcome::Stopped, LedgerRow::Basis::Estimated));
        QCOMPARE(rows[2].usage.cacheRead, first.usage.prompt());
        QVERIFY(rows[2].usage.output > 100 && !rows[2].cacheBreak);
    }

    void aReplyThatEndsBeforeItsOutputIsCountedIsAnEstimate() {
        for (const ErrorCode code : {ErrorCode::Cancelled, ErrorCode::CutStream}) {
            test::BookedSession t;
            const EntryId leaf = t.say("go");
            const auto book = [&](qint64 output) {
                test::must(t.bookkeeper.record(t.session, leaf, noEntry, t.nextRequest(),
                                               {.blocks = {Text{t.words(3000)}},
                                                .usage = Usage{.cacheRead = 1234, .output = output},
                                                .error = Error{code},
                                                .accepted = true}));
                return test::must(t.store.ledger().rows(t.session)).last();
            };
            const LedgerRow cut = book(1);
            QCOMPARE(std::pair(cut.basis(), cut.usage.prompt()), std::pair(LedgerRow::Basis::Estimated, qint64{1234}));
            QVERIFY(cut.usage.output >= 3000);
            const LedgerRow counted = book(3001);
            QCOMPARE(std::pair(counted.basis(), counted.usage.output),
                     std::pair(LedgerRow::Basis::Computed, qint64{3001}));
        }
    }

    void whatWasSpentBeforeAPriceWasKnownCountsTowardsTheCap() {
        test::BookedSession t;
        t.settings.prices.reset();
        test::must(t.store.ledger().add({LedgerRow{.account = {.model = u"another"_s}, .usage = {1000}}}));
        test::must(t.bookkeeper.record(t.session, t.leaf(), noEntry, t.nextRequest(), {.usage = Usage{1'000'000}}));
        t.settings.prices = Rates{5, 25};
        t.settings.sessionCap = 1;
        QVERIFY(!admitsATurn(t));
        QCOMPARE(test::must(t.store.ledger().totals(0)).unpricedRequests, 1);
    }

    void workThatTheServerDidOnItsOwnIsBookedAtItsModelsPrice() {
        test::BookedSession t;
        t.settings.prices.reset();
        t.settings.models["claude-x"].prices = Rates{1, 0, 0, 0, 0};
        t.settings.models["adviser"].prices = Rates{10, 0, 0, 0, 0};
        const EntryId leaf = t.say("go");
        const Reply reply{.usage = Usage{1000},
                          .sideUsage = {{Purpose::Summary, {}, {200'000}}, {Purpose::Turn, "adviser", {30'000}}}};
        test::must(t.bookkeeper.record(t.session, leaf, noEntry, t.nextRequest(), reply));
        QCOMPARE(test::must(t.store.ledger().totals(t.session)).cost(), priceOf(501'000, 1));
        QCOMPARE(test::must(t.store.ledger().lastTurnOnPath(t.session, leaf)).value_or(LedgerRow()).usage, Usage{1000});
    }

    void aCapStopsBeforeTheRequestThatWouldPassIt() {
        for (const auto cap : {&Settings::sessionCap, &Settings::dailyCap}) {
            test::BookedSession t;
            t.clock = QDateTime::currentMSecsSinceEpoch();
            t.settings.*cap = 0.5;
            int turns = 0;
            for (; turns < 50 && admitsATurn(t); ++turns)
                t.turn(t.words(2000));
            const Money spent = test::must(t.store.ledger().totals(t.session)).cost();
            QVERIFY(turns > 5 && spent <= Money::fromDollars(0.5));

            Request summary = t.nextRequest();
            summary.purpose = Purpose::Summary;
            QCOMPARE(t.bookkeeper.admit(t.session, summary).error().code, ErrorCode::SpendingCap);
            const SessionId other = test::must(t.store.sessions().create(QString()));
            QCOMPARE(t.bookkeeper.admit(other, summary).has_value(), cap == &Settings::sessionCap);
        }
    }

    void nearACapAReplyIsHeldToWhatCanBePaid() {
        test::BookedSession t;
        t.settings.sessionCap = 100;
        Request request = t.nextRequest();
        test::must(t.bookkeeper.admit(t.session, request));
        QCOMPARE(request.maxOutput, 8000);

        t.settings.sessionCap = 0.15; // 8,000 tokens of output alone cost $0.20
        test::must(t.bookkeeper.admit(t.session, request));
        QVERIFY(request.maxOutput >= 2000);
        const Usage worst{.cacheWrite = request.estimatedTokens, .output = request.maxOutput};
        test::must(t.bookkeeper.record(t.session, t.leaf(), noEntry, request, {.usage = worst}));
        QVERIFY(test::must(t.store.ledger().billed(t.session)) <= Money::fromDollars(0.15));
    }

    void requestsThatRunAtOnceShareTheCap() {
        test::BookedSession t;
        t.settings.sessionCap = 0.1;
        Request request = t.nextRequest();
        QVERIFY(t.bookkeeper.admit(t.session, request) && t.bookkeeper.admit(t.session, request));
        request.purpose = Purpose::Summary;
        QVERIFY(!t.bookkeeper.admit(t.session, request));
    }

    void underACapAnUnpricedHostedModelAsksFirst() {
        test::BookedSession t;
        t.settings.prices.reset();
        Request request = t.nextRequest();
        QVERIFY(t.bookkeeper.admit(t.session, request));
        t.settings.dailyCap = 5;
        QVERIFY(t.bookkeeper.admit(t.session, request).error().message.contains(u"No price is known for claude-x"));
        test::must(giveLeaveToSpend(t.store, t.session, t.setup.model));
        QVERIFY(t.bookkeeper.admit(t.session, request));

        request.prompt.setup.model = {u"local"_s, u"llama.cpp"_s, u"http://127.0.0.1:1/v1"_s};
        t.settings.dailyCap = 0;
        QVERIFY(t.bookkeeper.admit(t.session, request));
    }
};

COPPICE_TEST(BookkeeperTest)

} // namespace coppice

#include "bookkeeper_test.moc"
