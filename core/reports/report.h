#pragma once

#include "store/store.h"

#include <QDate>
#include <QMap>

namespace coppice {

enum class Dimension : quint8 { Day, Month, Project, Provider, Model, Session, Purpose };

QString nameOf(Dimension dimension);
// From a list such as "day,model".
Result<QList<Dimension>> dimensionsFrom(const QString &names);

struct ReportQuery {
    QList<Dimension> by{Dimension::Day};
    QString project; // its folder, or the folder's name; empty for all
    QDate since;     // days in the user's time zone, both included; null for no bound
    QDate until;

    // From what the user typed; an empty date is no bound.
    static Result<ReportQuery> parse(const QString &by, const QString &project, const QString &since,
                                     const QString &until);

    // The place in `by` of the day or else the month; -1 for neither.
    qsizetype dateColumn() const { return by.indexOf(by.contains(Dimension::Day) ? Dimension::Day : Dimension::Month); }
    Period period() const;
    bool wants(const Account &account) const;
};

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

// The last part of its folder.
QString projectName(const QString &project);
// The same for each of `projects`, after as many of its parents as tell it from the others.
QHash<QString, QString> projectNames(const QStringList &projects);

Result<Report> reportOf(const Store &store, const ReportQuery &query);

} // namespace coppice
