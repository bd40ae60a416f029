#include "rig/strict_model.h"
#include "support/cli.h"
#include "support/test_registry.h"
#include "trials/delays.h"

#include <QTest>

namespace coppice::test {

class ProbeTest : public QObject {
    Q_OBJECT

    static QStringList probing(const StrictModel &model, const QStringList &more = {}) {
        return QStringList{u"probe"_s, u"--base-url"_s, model.server.baseUrl(), u"--prices"_s, u"0,0,0,0"_s} + more;
    }
    static QString valueOf(const QString &trait, const Cli::Run &run) {
        return QRegularExpression(trait + uR"( +(\w+))"_s).match(QString::fromUtf8(run.out)).captured(1);
    }

private slots:
    void itFindsHowTheServerCachesAndRemembers_data() {
        QTest::addColumn<int>("cache");
        QTest::addColumn<QString>("reuses");
        QTest::addColumn<QString>("keepsTwo");
        QTest::newRow("many prefixes") << int(StrictModel::Cache::Prefixes) << u"Yes"_s << u"Yes"_s;
        QTest::newRow("one prefix") << int(StrictModel::Cache::OnePrefix) << u"Yes"_s << u"No"_s;
        QTest::newRow("no cache") << int(StrictModel::Cache::None) << u"No"_s << u"Yes"_s;
    }
    void itFindsHowTheServerCachesAndRemembers() {
        QFETCH(int, cache);
        StrictModel model(8192);
        model.cache = static_cast<StrictModel::Cache>(cache);
        const Cli cli;
        const Cli::Run probed = cli.run(probing(model));
        QVERIFY2(probed.status == 0, probed.err);
        QTEST(valueOf(u"Reuses prefixes"_s, probed), "reuses");
        QTEST(valueOf(u"Keeps two prefixes"_s, probed), "keepsTwo");
        QVERIFY2(!probed.out.contains("…"), probed.out);

        QCOMPARE(cli.run(probing(model, {u"--show"_s})).out, probed.out);
        const Cli::Run reset = cli.run(probing(model, {u"--reset"_s}));
        QCOMPARE(reset.out.count("Assumed"), 4);
        const QJsonDocument report = cli.run({u"report"_s, u"--format"_s, u"json"_s}).json();
        QCOMPARE(report[u"total"][u"requests"].toInt(), model.seen.size());
    }

    void onAPaidServerNothingIsSentBeforeTheCostIsAgreed_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("probe") << u"probe"_s;
        QTest::newRow("trial") << u"trial"_s;
    }
    void onAPaidServerNothingIsSentBeforeTheCostIsAgreed() {
        QFETCH(QString, command);
        const StrictModel model(8192);
        const Cli::Run run =
            Cli().run({command, u"--base-url"_s, model.server.baseUrl(), u"--prices"_s, u"3,15,0.3,3.75"_s}, "n\n");
        QCOMPARE(run.status, 1);
        QVERIFY2(run.out.contains("costs about $"), run.out);
        QVERIFY(model.seen.isEmpty());
    }

    void aTrialDoesNotCountSlowerReadingOfALongerPromptAsWaiting() {
        const QList<TimedTurn> turns{{100, 1100}, {200, 1200}, {300, 1300}, {400, 1400},
                                     {150, 9150}, {250, 1250}, {350, 1300}};
        QCOMPARE(delaysOf(turns), (QList<qint64>{0, 0, 0, 0, 8000, 0, 0}));
        QCOMPARE(delaysOf({{0, 10}, {0, 10}, {0, 50}}), (QList<qint64>{0, 0, 40})); // no usage was reported
    }

    void aTrialCountsTheFactsThatEachStrategyKeeps() {
        StrictModel model(4096);
        model.onSummary = [](const Seen &request) {
            QStringList codes;
            for (const auto &match :
                 QRegularExpression(uR"(QX\d+)"_s).globalMatch(QString::fromUtf8(request.parts.join())))
                codes += match.captured();
            const bool forgets = request.lastText().size() > 2000; // the serialised one
            return StrictModel::reply(request, {StrictModel::goodSummary(forgets ? "" : codes.join(u' ').toUtf8())});
        };
        const Cli cli;
        const Cli::Run run =
            cli.run({u"trial"_s, u"--base-url"_s, model.server.baseUrl(), u"--pause"_s, u"0.02"_s, u"--yes"_s,
                     u"--strategy"_s, u"background-replay"_s, u"--strategy"_s, u"blocking-serialised"_s});
        QVERIFY2(run.status == 0, run.err);
        const auto keptBy = [&](const QString &strategy) {
            return QRegularExpression(strategy + uR"(.* (\d+) of 24)"_s)
                .match(QString::fromUtf8(run.out))
                .captured(1)
                .toInt();
        };
        QVERIFY2(keptBy(u"background-replay"_s) == 24, run.out);
        QVERIFY2(keptBy(u"blocking-serialised"_s) > 0 && keptBy(u"blocking-serialised"_s) < 12, run.out);
        QCOMPARE(cli.run({u"sessions"_s, u"--json"_s}).json().array().size(), 0);
    }
};

COPPICE_TEST(ProbeTest)

} // namespace coppice::test

#include "probe_test.moc"
