#include "reports/report_formats.h"
#include "support/test_registry.h"
#include "ui/costs/cost_report.h"
#include "ui/harness/test_window.h"

#include <QDir>
#include <QFile>
#include <QScopeGuard>

namespace coppice::test {

class CostsPageTest : public QObject {
    Q_OBJECT

    // A request a day for `days`, up to today, each of $0.50. Today's broke the cache.
    static SessionId bookSession(const Store &store, const QString &title, const QString &project, int days) {
        const SessionId session = must(store.sessions().create(QString()));
        must(store.sessions().setTitle(session, title));
        must(store.entries().append(session, {1, noEntry, 1, Setup{}}));
        for (EntryId asked = 2; days-- > 0; asked += 2) {
            const qint64 time = QDate::currentDate().addDays(-days).startOfDay().toMSecsSinceEpoch();
            const Utf8 reply = days == 0 ? "The dear reply" : "A reply";
            must(store.entries().append(session, {asked, asked - 1, time, UserMessage{{Text{"A question"}}}}));
            must(store.entries().append(session, {asked + 1, asked, time, AssistantMessage{{Text{reply}}}}));
            LedgerRow row{session, asked, asked + 1, time, {project, u"anthropic"_s, u"claude-x"_s}};
            row.usage = {.uncachedInput = 50'000, .cacheRead = 400'000, .output = 2000, .cacheReported = true};
            row.rates = Rates{5, 25, 0.5, 6.25, 10};
            if (days == 0)
                row.cacheBreak = CacheBreak{CacheBreak::Cause::Tools, title.left(6), 12, 40'000, asked - 2};
            must(store.ledger().add({row}));
        }
        return session;
    }
    static void openCosts(const TestWindow &ui) {
        ui.click(u"Costs"_s);
        ui.item(u"costPeriod"_s);
    }
    static void waitForTotal(const TestWindow &ui, const QString &total) {
        ui.waitUntil([&] { return ui.item(u"costFigure"_s)->property("text") == total; });
    }

private slots:
    void filtersGroupsAndLeadsToABreak() {
        const TestWindow ui({.size = {1280, 1100}});
        bookSession(ui.store, u"parser rewrite"_s, u"/src/coppice"_s, 20);
        const SessionId other = bookSession(ui.store, u"deploy <b>now</b>"_s, u"/src/site"_s, 4);
        openCosts(ui);
        waitForTotal(ui, u"$12.00"_s);
        ui.screenshot(u"costs"_s);

        ui.click(u"costPeriod"_s);
        ui.click(u"Last 7 days"_s);
        waitForTotal(ui, u"$5.50"_s);
        ui.click(u"costProject"_s);
        ui.click(u"site"_s);
        waitForTotal(ui, u"$2.00"_s);
        ui.click(u"costGrouping"_s);
        ui.click(u"model"_s);
        ui.waitForText(u"claude-x"_s);
        ui.screenshot(u"costs-filtered"_s);

        ui.click(u"tool \"deploy\" changed"_s);
        QCOMPARE(ui.session().id(), other);
        ui.waitForText(u"The dear reply"_s);
    }

    void withNothingSpentItSaysSo() {
        const TestWindow ui;
        openCosts(ui);
        ui.waitForText(u"Nothing has been spent yet"_s);
        QVERIFY(!ui.item(u"exportReport"_s)->isEnabled());
    }

    void everyExportIsOfTheReportOnShow() {
        const TestWindow ui;
        bookSession(ui.store, u"parser rewrite"_s, u"/src/coppice"_s, 60);
        const Report report = must(reportOf(ui.store, {{Dimension::Day}}));
        openCosts(ui);
        const auto restore = qScopeGuard([home = qgetenv("HOME")] { qputenv("HOME", home); });
        qputenv("HOME", ui.folder.path().toUtf8());
        const auto exported = [&](const QString &format) {
            ui.click(u"exportReport"_s);
            ui.click(format.toUpper() + u"…"_s);
            ui.click(u"Save"_s);
            const auto saved = [&] { return QDir::home().entryInfoList({u"costs-*."_s + format}); };
            ui.waitUntil([&] { return !saved().isEmpty(); });
            QFile file(saved().first().filePath());
            ui.waitForText(u"Saved "_s + file.fileName());
            return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        };
        QCOMPARE(exported(u"csv"_s), reportAsCsv(report));
        QCOMPARE(exported(u"json"_s), reportAsJson(report));
        QCOMPARE(exported(u"html"_s), reportAsHtml(report));
        const QByteArray pdf = exported(u"pdf"_s);
        QVERIFY(pdf.startsWith("%PDF-") && pdf.count("/Subtype /Image") == 2);
    }
};

COPPICE_TEST(CostsPageTest)

} // namespace coppice::test

#include "costs_page_test.moc"
