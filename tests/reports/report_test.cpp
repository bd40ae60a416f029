#include "reports/project_names.h"
#include "reports/report_builder.h"
#include "reports/report_charts.h"
#include "reports/report_formats.h"
#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QTest>

#include <ctime>

namespace coppice {

class ReportTest : public QObject {
    Q_OBJECT

    static LedgerRow spending(SessionId session, const QString &time, double dollars) {
        return {.session = session,
                .time = QDateTime::fromString(time, Qt::ISODate).toMSecsSinceEpoch(),
                .account = {u"/src/lexer"_s, u"openai"_s, u"gpt"_s},
                .usage = {.uncachedInput = qRound64(dollars * 1e6)},
                .rates = Rates{1}};
    }
    static QStringList linesOf(const Report &report) {
        QStringList lines;
        for (const ReportRow &row : report.rows)
            lines += row.labels.join(u' ') + u' ' + row.totals.costText();
        return lines;
    }

private slots:
    void init() {
        qputenv("TZ", "NPT-5:45");
        tzset();
    }

    void forksSpendOnlyWhatTheyAdd() {
        const test::TemporaryStore t;
        const EntryId entry = t.say("hello");
        test::must(t.store.ledger().add({spending(t.session, u"2027-01-04T10:00:00Z"_s, 1)}));
        for (int count = 0; count < 5; ++count)
            test::must(t.store.ledger().add(
                {spending(test::must(t.store.sessions().fork(t.session, entry)), u"2027-01-05T10:00:00Z"_s, 0.1)}));
        const Report report = test::must(reportOf(t.store, {}));
        QCOMPARE(report.total.cost().toDecimal(), "1.5");
        QCOMPARE(linesOf(report), (QStringList{u"2027-01-04 $1.00"_s, u"2027-01-05 $0.50"_s}));
    }

    void daysEndAtTheUsersMidnight() {
        const test::TemporaryStore t;
        test::must(t.store.ledger().add(
            {spending(1, u"2027-01-31T18:14:59Z"_s, 1), spending(1, u"2027-01-31T18:15:00Z"_s, 2)}));
        QCOMPARE(linesOf(test::must(reportOf(t.store, {{Dimension::Month}}))),
                 (QStringList{u"2027-01 $1.00"_s, u"2027-02 $2.00"_s}));
        QCOMPARE(test::must(reportOf(t.store, {.until = {2027, 1, 31}})).total.cost().toDecimal(), "1");
        QCOMPARE(test::must(reportOf(t.store, {.since = {2027, 2, 1}})).total.cost().toDecimal(), "2");
    }

    void deletingASessionDoesNotChangeWhatWasSpent() {
        const test::TemporaryStore t;
        test::must(t.store.ledger().add({spending(t.session, u"2027-01-04T10:00:00Z"_s, 1)}));
        test::must(t.store.trash().purge(test::must(t.store.trash().deleteSession(t.session)).time));
        QCOMPARE(linesOf(test::must(reportOf(t.store, {{Dimension::Project, Dimension::Session}, u"lexer"_s}))),
                 QStringList{u"lexer Deleted session 1 $1.00"_s});
        QCOMPARE(test::must(reportOf(t.store, {.project = u"other"_s})).total.requests, 0);
    }

    void theStoresSumsEqualThoseOfTheRows() {
        const test::TemporaryStore t;
        QRandomGenerator random(5);
        QList<LedgerRow> rows;
        for (int count = 0; count < 600; ++count) {
            const auto upTo = [&](int limit) { return qint64{random.bounded(limit)}; };
            LedgerRow row{.session = 2 + upTo(3),
                          .time = 1'800'000'000'000 + upTo(400'000'000),
                          .account = {u"/p%1"_s.arg(upTo(2)), u"s"_s, u"m%1"_s.arg(upTo(3)),
                                      static_cast<Purpose>(upTo(5)), upTo(2) == 0},
                          .usage = {upTo(9000), upTo(9000), upTo(900), upTo(900), upTo(900), upTo(2) == 0},
                          .estimated = upTo(9) == 0,
                          .firstTokenMs = upTo(900)};
            if (upTo(5) > 0)
                row.rates = Rates{3, 15, 0.3, 3.75, 6};
            if (upTo(5) == 0)
                row.cacheBreak = CacheBreak{.cause = static_cast<CacheBreak::Cause>(upTo(8)), .tokens = upTo(9000)};
            rows += row;
        }
        test::must(t.store.ledger().add(rows));
        for (const QString &by : {u"day,model"_s, u"session, Purpose"_s, u"month,project,provider"_s, QString()}) {
            const ReportQuery query = test::must(ReportQuery::parse(by, u"p1"_s, u"2027-01-16"_s, u"2027-01-18"_s));
            ReportBuilder builder(query);
            for (const LedgerRow &row : rows)
                builder.add(row);
            const Report report = builder.finish();
            QVERIFY(report.total.requests > 100 && report.dearestBreaks.size() == ReportBuilder::listedBreaks);
            QCOMPARE(reportAsJson(test::must(reportOf(t.store, query))), reportAsJson(report));
        }
    }

    void titlesStayTextInEveryFormat() {
        ReportBuilder builder({{Dimension::Session}});
        LedgerRow row = spending(1, u"2027-01-04T10:00:00Z"_s, 1);
        row.cacheBreak = CacheBreak{CacheBreak::Cause::Tools, u"<img src=x>"_s, 0, 10};
        builder.add(row);
        const QString title = u"\t=SUM(1,2) \"%1\" <script>\x1b[2J\n"_s;
        builder.nameSession(1, title);
        const Report report = builder.finish();

        QVERIFY(reportAsCsv(report).contains("\n\"1\",\"'=SUM(1,2) \"\"%1\"\" <script> [2J\",1,"));
        QVERIFY(!reportAsTable(report).contains('\x1b'));
        const QByteArray html = reportAsHtml(report);
        QVERIFY(html.contains("&quot;%1&quot; &lt;script&gt;") && !html.contains("<script") &&
                !html.contains("<img src=x"));
        QCOMPARE(QJsonDocument::fromJson(reportAsJson(report))[u"rows"][0][u"title"].toString(), title);
    }

    void projectsOfOneNameAreToldApart() {
        const auto names = projectNames({u"/work/a/site"_s, u"/work/b/site"_s, u"/site"_s, u"/work/app"_s, QString()});
        QCOMPARE(names[u"/work/a/site"_s], u"a/site"_s);
        QCOMPARE(names[u"/site"_s], u"/site"_s);
        QCOMPARE(names[u"/work/app"_s], u"app"_s);
        QCOMPARE(names[QString()], u"No folder"_s);
    }

    void aProjectIsFoundByTheNameThatAReportGivesIt() {
        const QStringList projects{u"/work/a/site"_s, u"/work/data/site"_s, u"/site"_s, u"/work/app"_s, QString()};
        const auto names = projectNames(projects);
        for (const QString &asked : projects)
            for (const QString &project : projects)
                QCOMPARE(ReportQuery{.project = names[asked]}.wants({project}), project == asked);
    }

    void aMistypedProjectIsAnsweredWithThoseThatSpent() {
        ReportBuilder builder({.project = u"stie"_s});
        builder.add(LedgerRow{.account = {.project = u"/work/site"_s}, .usage = {.output = 1}});
        QVERIFY(reportAsTable(builder.finish()).endsWith("These have some: site.\n"));
    }

    void aReportedCostWithoutRatesDoesNotMakeABreakFree() {
        ReportBuilder builder({});
        builder.add(LedgerRow{.usage = {.uncachedInput = 9000, .cacheRead = 5000, .reportedDollars = 0.25},
                              .cacheBreak = CacheBreak{.tokens = 8000}});
        const QByteArray table = reportAsTable(builder.finish());
        QVERIFY2(table.contains("$0.25") && !table.contains("$0.00"), table);
        const QJsonValue total = QJsonDocument::fromJson(reportAsJson(builder.finish()))[u"total"];
        QVERIFY(total[u"dollars_saved"].isNull() && total[u"break_dollars"].isNull());
        QCOMPARE(total[u"dollars"].toDouble(), 0.25);
        const QByteArrayList lines = reportAsCsv(builder.finish()).split('\n');
        for (const char *column : {"dollars_saved", "break_dollars"})
            QCOMPARE(lines[1].split(',').at(lines[0].split(',').indexOf(column)), "");

        builder.add(LedgerRow{.usage = {.cacheRead = 1'000'000}, .rates = Rates{3, 15, 1}});
        const QJsonValue mixed = QJsonDocument::fromJson(reportAsJson(builder.finish()))[u"total"];
        QCOMPARE(mixed[u"dollars_saved"].toDouble(), 2);
        QCOMPARE(mixed[u"requests_without_rates"].toInt(), 1);
        QVERIFY(reportAsTable(builder.finish()).contains("leave out 1 request "));
    }

    void unpricedIsNeverShownAsFree() {
        ReportBuilder builder({});
        builder.add(LedgerRow{.account = {.model = u"mystery"_s},
                              .usage = {.uncachedInput = 5, .cacheWrite = 2, .cacheWriteLong = 1}});
        const Report report = builder.finish();
        for (const QByteArray &text : {reportAsTable(report), reportAsHtml(report)})
            QVERIFY2(text.contains("No price is known for mystery") && !text.contains("$0"), text);
        QVERIFY(reportAsCsv(report).contains(",1,5,0,3,1,0,,1,"));
        QVERIFY(QJsonDocument::fromJson(reportAsJson(report))[u"total"][u"dollars"].isNull());
    }

    void chartsKeepQuietDaysAndStayFewBarsWide() {
        ReportBuilder builder({});
        builder.add(spending(1, u"2027-01-04T10:00:00Z"_s, 1));
        builder.add(spending(1, u"2027-01-07T10:00:00Z"_s, 2.5));
        const Chart daily = chartsOf(builder.finish()).first();
        QCOMPARE(daily.bars.size(), 4);
        QCOMPARE(daily.ceilingText, u"$3.00"_s);
        builder.add(spending(1, u"2027-12-01T10:00:00Z"_s, 1));
        QCOMPARE(chartsOf(builder.finish()).first().bars.size(), 12);
    }
};

COPPICE_TEST(ReportTest)

} // namespace coppice

#include "report_test.moc"
