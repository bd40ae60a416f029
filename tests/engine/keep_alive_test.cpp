#include "compaction/keep_alive.h"
#include "engine/bookkeeper.h"
#include "rig/rig.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

class KeepAliveTest : public QObject {
    Q_OBJECT

private slots:
    void aPaidCacheIsRefreshedOnlyInTimeAndWhereItPays_data() {
        QTest::addColumn<int>("secondsAgo");
        QTest::addColumn<int>("bytes");
        QTest::addColumn<QString>("setting");
        QTest::addColumn<int>("refreshes");
        QTest::newRow("about to expire") << 275 << 200'000 << u"context.keepAlive=true"_s << 1;
        QTest::newRow("still fresh") << 100 << 200'000 << u"context.keepAlive=true"_s << 0;
        QTest::newRow("the computer slept") << 400 << 200'000 << u"context.keepAlive=true"_s << 0;
        QTest::newRow("too small to pay") << 275 << 2000 << u"context.keepAlive=true"_s << 0;
        QTest::newRow("turned off") << 275 << 200'000 << u"context.keepAlive=false"_s << 0;
    }
    void aPaidCacheIsRefreshedOnlyInTimeAndWhereItPays() {
        QFETCH(int, secondsAgo);
        QFETCH(int, bytes);
        QFETCH(QString, setting);
        QFETCH(int, refreshes);
        Rig rig({.window = 200'000, .settings = {u"prices=3,15,0.3,3.75"_s, setting}, .adjust = [](Model &model) {
                     model.service = u"openrouter"_s;
                     model.id = u"anthropic/claude-sonnet-4.5"_s;
                 }});
        rig.engine->models().useKey(rig.model.server.baseUrl(), u"key"_s);
        rig.say(prose(bytes));
        rig.engine->close(rig.session);

        Journal journal(rig.engine->store(), rig.session);
        must(journal.load());
        Bookkeeper &books = rig.engine->bookkeeper();
        Sender sender(rig.engine->servers(), journal, rig.engine->settings(),
                      {std::bind_front(&Bookkeeper::admit, &books, rig.session),
                       std::bind_front(&Bookkeeper::record, &books, rig.session)});
        const Prompt sent = journal.context().promptThrough(journal.leaf() - 1);
        KeepAlive keepAlive(journal, sender);
        keepAlive.start({sent, Purpose::Turn, 100, sent.messages.size(), journal.context().tokens()},
                        QDateTime::currentMSecsSinceEpoch() - secondsAgo * 1000LL, false);

        // A refresh that is due joins the queue before this one.
        QTest::qWait(5);
        bool ended = false;
        connect(sender.sendAside({sent, Purpose::Probe, 1}, journal.leaf(), this), &Call::finished,
                [&] { ended = true; });
        const auto rows = [&] { return must(rig.engine->store().ledger().rows(rig.session)); };
        rig.waitUntil([&] { return ended && rows().size() == rig.model.seen.size(); });
        QCOMPARE(
            std::ranges::count(rows(), Purpose::KeepAlive, [](const LedgerRow &row) { return row.account.purpose; }),
            refreshes);
    }
};

COPPICE_TEST(KeepAliveTest)

} // namespace coppice::test

#include "keep_alive_test.moc"
