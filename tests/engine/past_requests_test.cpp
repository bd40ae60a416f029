#include "compaction/sender.h"
#include "engine/bookkeeper.h"
#include "engine/inspected_body.h"
#include "rig/rig.h"
#include "session/entry_json.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

class PastRequestsTest : public QObject {
    Q_OBJECT

    static QList<LedgerRow> rowsOf(const Rig &rig) { return must(rig.engine->store().ledger().rows(rig.session)); }
    static qsizetype countOf(const Rig &rig, Purpose purpose) {
        return std::ranges::count(rowsOf(rig), purpose, [](const LedgerRow &row) { return row.account.purpose; });
    }

    // A request that was stopped may be booked and never have arrived, so each that did arrive is looked for.
    static void verifyEveryBodyIsRebuilt(Rig &rig) {
        rig.engine->close(rig.session);
        const SessionRecord record = must(SessionRecord::read(rig.engine->store(), rig.session));
        QByteArrayList rebuilt;
        for (const LedgerRow &row : record.requests())
            rebuilt += bodyOf(must(inspectRequest(record, row.id)));
        for (const ReceivedRequest &received : rig.model.server.requests())
            QVERIFY2(rebuilt.removeOne(received.body), received.body.right(600));
    }

    // Before compression, and with each body once, as the store has it.
    static qsizetype bytesKept(const Rig &rig) {
        QSet<QByteArray> bodies;
        for (const LedgerRow &row : rowsOf(rig))
            for (const Body &body : must(rig.engine->store().departures().of(row.id)).bodies)
                bodies += bodyToJson(body);
        return QByteArrayList(bodies.values()).join().size();
    }

private slots:
    void summariesAndWarmUpsAreRebuiltWithoutKeepingTheConversation_data() {
        QTest::addColumn<QStringList>("settings");
        QTest::newRow("replayed") << QStringList();
        QTest::newRow("serialised") << QStringList{u"context.summary=serialised"_s};
        QTest::newRow("by a cheaper model") << QStringList{u"context.summaryModel=small"_s};
        QTest::newRow("blocking") << QStringList{u"context.timing=blocking"_s};
    }
    void summariesAndWarmUpsAreRebuiltWithoutKeepingTheConversation() {
        QFETCH(QStringList, settings);
        Rig rig({.window = 32'768, .settings = settings});
        rig.chatUntil([&] { return rig.compactions().size() == 2; });
        QVERIFY(countOf(rig, Purpose::Summary) >= 2);
        QCOMPARE(countOf(rig, Purpose::WarmUp) > 0, !settings.contains(u"context.timing=blocking"));
        verifyEveryBodyIsRebuilt(rig);
        QVERIFY2(bytesKept(rig) < 9000, QByteArray::number(bytesKept(rig))); // less than one pasted document
    }

    void warmUpsInTheMiddleOfToolCallsAreRebuilt() {
        Rig rig({.window = 16'384});
        rig.writeFile(u"a.txt"_s, prose(4000));
        int calls = 0;
        rig.model.onTurn = [&](const Seen &request) {
            return ++calls < 40 ? calling(request, u"read"_s, R"({"path":"a.txt"})")
                                : StrictModel::reply(request, {"Done."});
        };
        rig.say("Read on.");
        QVERIFY(!rig.entries<Rewrite>().isEmpty() && countOf(rig, Purpose::WarmUp) > 0);
        verifyEveryBodyIsRebuilt(rig);
    }

    void aSummaryThatGaveWayIsRebuiltThoughItsRewriteIsNeverApplied() {
        Rig rig({.window = 32'768, .settings = {u"context.overlapsRequests=false"_s}});
        rig.model.onSummary = [&](const Seen &request) {
            if (rig.model.requests(Purpose::Summary).size() == 1)
                return StrictModel::reply(request, {StrictModel::goodSummary()}).heldAt(4);
            const qsizetype begun = request.lastRole() == u"assistant" ? request.lastText().size() : 0;
            return StrictModel::reply(request, {StrictModel::goodSummary().mid(begun)});
        };
        rig.chatUntil([&] { return rig.rewriteState() == RewriteStatus::State::Summarising; }, false);
        rig.waitUntil([&] { return rig.model.server.heldCount() == 1; });
        rig.say("meanwhile");
        rig.pause();
        QVERIFY(rig.compactions().isEmpty() && countOf(rig, Purpose::Summary) == 2);
        verifyEveryBodyIsRebuilt(rig);
    }

    void aMessageReadInPiecesIsNotKeptTwice() {
        Rig rig({.adjust = [](Model &model) { model.callsTools = false; }});
        rig.say(prose(100'000));
        QVERIFY(countOf(rig, Purpose::Summary) > 2);
        verifyEveryBodyIsRebuilt(rig);
        QVERIFY2(bytesKept(rig) < 15'000, QByteArray::number(bytesKept(rig)));
    }

    void aKeepAliveAndAFailedAttemptAreRebuiltFromThePathAlone() {
        Rig rig({.window = 200'000,
                 .settings = {u"prices=3,15,0.3,3.75"_s, u"context.keepAlive=true"_s},
                 .adjust = [](Model &model) {
                     model.service = u"openrouter"_s;
                     model.id = u"anthropic/claude-sonnet-4.5"_s;
                 }});
        rig.engine->models().useKey(rig.model.server.baseUrl(), u"key"_s);
        rig.model.server.enqueue(ScriptedReply::error(503, u"Busy."_s));
        rig.say(prose(200'000));
        rig.engine->close(rig.session);

        Journal journal(rig.engine->store(), rig.session);
        must(journal.load());
        Bookkeeper &books = rig.engine->bookkeeper();
        Sender sender(rig.engine->servers(), journal, rig.engine->settings(),
                      {std::bind_front(&Bookkeeper::admit, &books, rig.session),
                       std::bind_front(&Bookkeeper::record, &books, rig.session)});
        const Prompt sent = journal.context().promptThrough(journal.leaf() - 1);
        sender.sendAside({sent, Purpose::KeepAlive, 1, sent.messages.size()}, journal.leaf(), this);
        rig.waitUntil([&] { return rowsOf(rig).size() == 3; });
        QCOMPARE(rowsOf(rig).first().outcome, Outcome::Failed);
        verifyEveryBodyIsRebuilt(rig);
        QCOMPARE(bytesKept(rig), 0);
    }

    void aPromptThatCannotBeMadeAgainIsRefusedAndNotGuessed() {
        Rig rig({});
        rig.say("hello");
        const Store &store = rig.engine->store();
        for (const EntryId leaf : {noEntry, rig.leaf(), rig.leaf() + 1}) {
            const RequestId id = must(
                store.ledger().book({.session = rig.session, .leaf = leaf, .account = {.purpose = Purpose::Summary}}));
            QCOMPARE(inspectRequest(must(SessionRecord::read(store, rig.session)), id).error().code,
                     ErrorCode::NotFound);
        }
    }
};

COPPICE_TEST(PastRequestsTest)

} // namespace coppice::test

#include "past_requests_test.moc"
