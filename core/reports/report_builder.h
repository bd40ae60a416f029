#pragma once

#include "reports/report.h"

#include <map>

namespace coppice {

// Sums requests into a report, in any order, whether they come from the store or straight from logs. What the query
// does not ask for is left out.
class ReportBuilder {
public:
    static constexpr qsizetype listedBreaks = 10;

    explicit ReportBuilder(const ReportQuery &query);

    void add(const LedgerRow &row);
    void add(const Spend &spend);
    // For the list of the dearest breaks alone: a row whose spend was added as part of a sum.
    void offerBreak(const LedgerRow &row);
    // A session that gets no name is shown as deleted.
    void nameSession(SessionId session, const QString &title) { m_titles.insert(session, title); }

    Report finish() const;

private:
    struct KnownAccount {
        Account account;
        bool wanted = false;
    };
    // Numbers only: text is made once a row, at the end.
    struct Cell {
        qint64 day = 0;
        SessionId session = 0;
        qsizetype account = 0;

        bool operator==(const Cell &) const = default;
        friend size_t qHash(const Cell &cell, size_t seed) {
            return qHashMulti(seed, cell.day, cell.session, cell.account);
        }
    };
    struct Day {
        qint64 start = 0;
        QDate date;
        Totals totals;
    };

    qsizetype indexOf(const Account &account);
    Day &dayOf(qint64 time);
    QString titleOf(SessionId session) const;
    ReportRow rowOf(const Cell &cell, const QHash<QString, QString> &projects) const;

    ReportQuery m_query;
    Period m_period;
    bool m_byTime;
    bool m_bySession;
    QList<KnownAccount> m_accounts;
    QMultiHash<size_t, qsizetype> m_accountsByHash;
    qsizetype m_lastAccount = -1; // requests come in runs
    std::map<qint64, Day> m_daysByEnd;
    QHash<Cell, Totals> m_cells;
    QMap<CacheBreak::Cause, Totals> m_causes;
    QList<LedgerRow> m_dearest;
    QHash<SessionId, QString> m_titles;
};

} // namespace coppice
