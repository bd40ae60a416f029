#include "rig/strict_model.h"
#include "support/cli.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

class KilledCompactionTest : public QObject {
    Q_OBJECT

    static QString paste(int number) { return u"DOC-%1. "_s.arg(number) + QString::fromUtf8(prose(2400, number)); }

private slots:
    void theSessionGoesOn_data() {
        QTest::addColumn<QString>("moment");
        for (const char *moment : {"summarising", "summary asked", "summary half written", "warming", "warm-up asked",
                                   "ready", "rewrite", "applied"})
            QTest::newRow(moment) << QString::fromLatin1(moment);
    }
    void theSessionGoesOn() {
        QFETCH(QString, moment);
        StrictModel model(8192);
        const Cli cli;
        QStringList arguments{u"--base-url"_s, model.server.baseUrl()};
        auto chat = std::make_unique<CliChat>(cli, arguments);
        bool killed = false;
        const auto reach = [&](const QString &now) {
            if (now == moment && !std::exchange(killed, true))
                chat->kill();
        };
        model.onSummary = [&](const Seen &request) {
            ScriptedReply reply = StrictModel::reply(request, {StrictModel::goodSummary()});
            if (killed || moment != u"summary half written")
                return reply;
            QTimer::singleShot(50, this, [&] { reach(moment); });
            return reply.heldAt(4);
        };
        connect(
            &model.server, &ScriptedServer::received, this,
            [&] {
                const Purpose purpose = model.seen.last().purpose;
                reach(purpose == Purpose::Summary  ? u"summary asked"_s
                      : purpose == Purpose::WarmUp ? u"warm-up asked"_s
                                                   : QString());
            },
            Qt::QueuedConnection);

        int pasted = 0;
        bool working = false;
        while (!killed && pasted < 30) {
            chat->send({{u"type"_s, u"prompt"_s}, {u"text"_s, paste(++pasted)}});
            chat->await([&, settled = false](const QJsonObject &event) mutable {
                const QString state = event[u"state"].toString(event[u"kind"].toString());
                reach(state);
                working = state == u"summarising" || state == u"warming" ||
                          (working && state != u"ready" && state != u"applied");
                settled = settled || event[u"type"] == u"settled"_s;
                return settled && !working;
            });
        }
        QVERIFY(killed);
        const QString session = chat->session();
        const QList<QJsonObject> acknowledged = chat->events(u"entry"_s);
        QVERIFY(cli.run({u"tree"_s, session, u"--json"_s}).json()[u"entries"].toArray().size() > acknowledged.size());

        chat = std::make_unique<CliChat>(cli, arguments << u"--session"_s << session);
        for (int more = 0; more < 6; ++more) {
            QVERIFY(!chat->prompt(paste(++pasted)).isEmpty());
            QVERIFY(model.lastTurn().count("THE-SUMMARY") <= 1);
        }
        QVERIFY2(chat->events(u"error"_s).isEmpty(), chat->transcript());
        QVERIFY(model.lastTurn().holds("THE-SUMMARY"));
        QCOMPARE(model.refusals, QStringList());
    }
};

COPPICE_TEST(KilledCompactionTest)

} // namespace coppice::test

#include "killed_compaction_test.moc"
