#include "reports/report.h"

#include "reports/report_builder.h"

namespace coppice {

Result<Report> reportOf(const Store &store, const ReportQuery &query) {
    ReportBuilder builder(query);
    const Period period = query.period();
    return store.ledger()
        .forEachSpend(period, [&](const Spend &spend) { builder.add(spend); })
        .and_then([&] {
            return store.ledger().dearestBreaks(
                period, [&](const Account &account) { return query.wants(account); }, ReportBuilder::listedBreaks);
        })
        .and_then([&](const QList<LedgerRow> &dearest) {
            for (const LedgerRow &row : dearest)
                builder.offerBreak(row);
            return store.sessions().list();
        })
        .map([&](const QList<SessionInfo> &sessions) {
            for (const SessionInfo &session : sessions)
                builder.nameSession(session.id, session.title);
            return builder.finish();
        });
}

} // namespace coppice
