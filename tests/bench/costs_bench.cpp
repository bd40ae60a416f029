// Inspecting a request of a million tokens, and reports over a million requests.
#include "measuring.h"
#include "reports/report_formats.h"
#include "reports/requests/inspection.h"
#include "support/temporary_store.h"

#include <QCoreApplication>
#include <QFileInfo>

using namespace coppice;
using namespace coppice::bench;
using test::must;

namespace {

void timeInspection() {
    const test::TemporaryStore t;
    Prose prose;
    t.add(Setup{.model = {u"m"_s}, .system = {{u"Base"_s, prose.next(10'000)}}});
    for (int step = 0; step < 1000; ++step) {
        const QString id = QString::number(step);
        t.add(
            AssistantMessage{{Text{prose.next(300)}, ToolCall{id, u"read"_s, R"({"path":"src/lexer.cpp"})"}}, u"m"_s});
        t.add(ToolResult{id, u"read"_s, {Text{prose.next(3400)}}});
    }
    const EntryId reply = t.add(AssistantMessage{{Text{"Done."}}});
    qint64 tokens = 0;
    const QList<double> times = timesOf(9, [&] {
        const Store store = must(Store::open(t.file));
        tokens = must(inspectPast(must(SessionRecord::read(store, t.session)), reply)).request.usage.prompt();
    });
    show(u"inspect a request of %1 tokens"_s.arg(shortCount(tokens)), times);
}

// As in public logs: most requests follow within seconds, one in ten after minutes, and one in twenty breaks the cache.
void bookRequests(const Store &store, int sessions, int requestsEach) {
    QRandomGenerator random(1);
    for (int count = 0; count < sessions; ++count) {
        const SessionId session = must(store.sessions().create(QString()));
        const Account account{u"/src/project-%1"_s.arg(random.bounded(30)), u"anthropic"_s,
                              u"model-%1"_s.arg(random.bounded(5))};
        qint64 time = 1'770'000'000'000 + random.bounded(365 * 86'400) * 1000LL;
        QList<LedgerRow> rows;
        for (EntryId leaf = 2; rows.size() < requestsEach; leaf += 2) {
            time += random.bounded(random.bounded(10) == 0 ? 240'000 : 14'000);
            LedgerRow row{
                session,
                leaf,
                leaf + 1,
                time,
                account,
                Outcome::Done,
                {random.bounded(50), random.bounded(150'000), random.bounded(9000), 0, random.bounded(2000), true},
                false,
                Rates{5, 25, 0.5, 6.25, 10},
                random.bounded(3000),
                random.bounded(30'000),
                {random.generate64(), leaf}};
            if (random.bounded(100) == 0)
                row.account.purpose = Purpose::Summary;
            if (random.bounded(20) == 0)
                row.cacheBreak = CacheBreak{static_cast<CacheBreak::Cause>(random.bounded(7)), u"deploy"_s, 120,
                                            row.usage.cacheWrite, leaf - 2};
            rows += row;
        }
        must(store.ledger().add(rows));
    }
}

void timeReports() {
    const test::TemporaryStore t;
    bookRequests(t.store, 5000, 200);
    std::printf("the ledger takes %lld bytes a request\n", QFileInfo(t.file).size() / 1'000'000);
    for (const QString &by : {u"day"_s, u"month,project,model"_s, u"session"_s})
        show(u"report on 1,000,000 requests by "_s + by, timesOf(5, [&] {
                 reportAsJson(must(reportOf(must(Store::open(t.file)), must(ReportQuery::parse(by, {}, {}, {})))));
             }));
}

} // namespace

int main(int argc, char **argv) {
    const QCoreApplication application(argc, argv);
    timeInspection();
    timeReports();
}
