#include "engine/inspected_body.h"
#include "rig/rig.h"
#include "support/test_registry.h"

#include <QRandomGenerator>
#include <QTest>

namespace coppice::test {

class RandomSessionTest : public QObject {
    Q_OBJECT

    // Calls up to three tools, says something, or fails.
    static ScriptedReply improvise(const Seen &request, QRandomGenerator &dice) {
        const int roll = dice.bounded(20);
        if (roll == 0)
            return ScriptedReply::error(400, u"Not today."_s);
        Answer answer{.text = prose(dice.bounded(300), dice.generate()),
                      .reasoning = prose(dice.bounded(2) * 80),
                      .pieceSize = 400};
        for (int call = 0; roll < 11 && call <= roll % 3; ++call)
            answer.calls += {u"c%1_%2"_s.arg(request.number).arg(call), u"read"_s,
                             roll == 1 ? "{broken" : uR"({"path":"%1.txt"})"_s.arg(dice.bounded(4)).toUtf8()};
        return StrictModel::reply(request, answer);
    }

private slots:
    void eachRequestExtendsTheOneBeforeOnItsPathUnlessARewriteLiesBetween_data() {
        QTest::addColumn<quint32>("seed");
        for (quint32 seed = 1; seed <= 12; ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }
    void eachRequestExtendsTheOneBeforeOnItsPathUnlessARewriteLiesBetween() {
        QFETCH(quint32, seed);
        QRandomGenerator dice(seed);
        Rig rig({.window = seed % 2 == 0 ? 8192 : 4096,
                 .settings = {u"context.prune=%1"_s.arg(seed % 3 == 0 ? u"false" : u"true")}});
        for (int file = 0; file < 3; ++file)
            rig.writeFile(u"%1.txt"_s.arg(file), prose(100 + 1200 * file));
        QMap<EntryId, Seen> requestAt; // by the leaf that it was made from
        rig.model.onTurn = [&](const Seen &request) {
            requestAt[rig.leaf()] = request;
            return improvise(request, dice);
        };

        for (int action = 0; action < 50; ++action) {
            const int roll = dice.bounded(20);
            const Blocks message{Text{prose(1 + dice.bounded(roll == 19 ? 30'000 : 2000), dice.generate())}};
            const EntryId newest = must(rig.engine->store().sessions().find(rig.session)).lastEntry;
            if (roll < 2) {
                rig.restart();
            } else if (roll < 5) {
                rig.run(command::GoTo{std::max<EntryId>(1, newest - dice.bounded(12))});
            } else if (roll == 5) {
                rig.run(command::Compact{});
            } else if (roll == 6) {
                rig.run(command::Continue{});
            } else if (roll == 7) {
                rig.start(command::Send{message});
                for (int spins = dice.bounded(12); spins > 0; --spins)
                    QCoreApplication::processEvents();
                rig.start(command::Stop{});
                rig.waitUntil([&] { return rig.all<event::Activity>().last().state == event::Activity::State::Idle; });
                // A request that was stopped may still arrive, and must not be taken for the next one's.
                const auto script = std::exchange(rig.model.onTurn, [](const Seen &) { return chatReply({"Late."}); });
                QTest::qWait(30);
                rig.model.onTurn = script;
            } else {
                rig.run(command::Send{message});
            }
        }

        const Tree tree = must(rig.engine->store().entries().tree(rig.session));
        int compared = 0;
        for (const auto &[leaf, request] : requestAt.asKeyValueRange()) {
            const Node *node = tree.find(leaf);
            while (node && node->kind != Kind::Rewrite && !requestAt.contains(node->parent))
                node = tree.find(node->parent);
            if (!node || node->kind == Kind::Rewrite)
                continue;
            QVERIFY2(request.extends(requestAt.value(node->parent)), QByteArray::number(leaf));
            ++compared;
        }
        QVERIFY(compared >= 10);
        const SessionRecord record = must(SessionRecord::read(rig.engine->store(), rig.session));
        QSet<QByteArray> received;
        for (const ReceivedRequest &request : rig.model.server.requests())
            received += request.body;
        for (const LedgerRow &row : record.requests())
            QVERIFY(received.contains(bodyOf(must(inspectRequest(record, row.id)))) || row.outcome != Outcome::Done);
        QVERIFY(!rig.entries<Rewrite>().isEmpty());
        QCOMPARE(rig.model.refusals.join(u' '), QString());
        for (const event::Failed &failed : rig.all<event::Failed>())
            QVERIFY2(failed.error.code != ErrorCode::NoRoom, qPrintable(failed.error.message));
    }
};

COPPICE_TEST(RandomSessionTest)

} // namespace coppice::test

#include "random_session_test.moc"
