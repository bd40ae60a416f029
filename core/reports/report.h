#pragma once

#include "reports/report_query.h"
#include "store/store.h"

#include <QMap>

namespace coppice {

struct ReportRow {
    QStringList key;    // for scripts: one value a dimension
    QStringList labels; // for people
    SessionId session = 0;
    Totals totals;
};

struct ReportedBreak {
    LedgerRow request;
    QString title;
    bool canOpen = false; // its session is in the store
};

// The one value behind the Costs page and every export.
struct Report {
    ReportQuery query;
    Totals total;
    QList<ReportRow> rows; // by date, then dearest first
    QMap<QDate, Totals> days;
    QMap<CacheBreak::Cause, Totals> causes;
    QList<ReportedBreak> dearestBreaks;
    Money subscriptions; // the part of the total that is an API equivalent, and no bill
    QStringList unpricedModels;
    QStringList projects; // all that spent in the period, whichever was asked for
};

Result<Report> reportOf(const Store &store, const ReportQuery &query);

} // namespace coppice
