#pragma once

#include "store/ledger.h"

#include <QDate>

namespace coppice {

enum class Dimension : quint8 { Day, Month, Project, Provider, Model, Session, Purpose };

QString nameOf(Dimension dimension);

struct ReportQuery {
    QList<Dimension> by{Dimension::Day};
    QString project; // its folder, or the folder's name; empty for all
    QDate since;     // days in the user's time zone, both included; null for no bound
    QDate until;

    // From what the user typed: `by` is a list such as "day,model", and an empty date is no bound.
    static Result<ReportQuery> parse(const QString &by, const QString &project, const QString &since,
                                     const QString &until);

    // The place in `by` of the day or else the month; -1 for neither.
    qsizetype dateColumn() const { return by.indexOf(by.contains(Dimension::Day) ? Dimension::Day : Dimension::Month); }
    Period period() const;
    bool wants(const Account &account) const;
};

} // namespace coppice
