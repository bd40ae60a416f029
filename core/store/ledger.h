#pragma once

#include "costs/totals.h"

#include <QHash>

#include <limits>

namespace coppice {

class Database;
struct Settings;

// From `since` up to but without `until`, in milliseconds since 1970, UTC. The ledger sums by quarters of an hour,
// which is fine enough for midnight in every time zone.
struct Period {
    qint64 since = 0;
    qint64 until = std::numeric_limits<qint64>::max();

    bool contains(qint64 time) const { return time >= since && time < until; }
};

// Requests that agree in all that a report can group them by.
struct Spend {
    qint64 time = 0;
    SessionId session = 0;
    const Account &account;
    std::optional<CacheBreak::Cause> cause;
    Totals totals;
};

// One row a request. Rows outlive their entries and sessions.
class Ledger {
public:
    explicit Ledger(Database &database) : m_database(database) {}

    Result<RequestId> book(const LedgerRow &row);
    // In one transaction. Of the rows with one `origin`, the earliest stays, with the counts of the one that has the
    // most tokens. Returns how many rows were new.
    Result<qsizetype> add(const QList<LedgerRow> &rows);
    // Gives rates to the rows that have none, where the settings of their session's folder now know the model.
    Result<void> priceUnpriced(const Settings &settings, const std::optional<QString> &model = {});

    // Oldest first.
    Result<QList<LedgerRow>> rows(SessionId session) const;
    // Only those that were made from one of `leaves`, or are among the `newest` bookings up to the session's last.
    Result<QList<LedgerRow>> someRows(SessionId session, const QList<EntryId> &leaves, qsizetype newest) const;
    // The counted turn that was made nearest to `leaf` on its path; for a fork, that may have been in its source.
    Result<std::optional<LedgerRow>> lastTurnOnPath(SessionId session, EntryId leaf) const;
    // The session's requests that broke the cache, oldest first.
    Result<QList<LedgerRow>> breaks(SessionId session) const;
    // Each request's cost under the entry that it produced, else under its leaf.
    Result<QHash<EntryId, Money>> costByEntry(SessionId session) const;

    Result<Totals> totals(SessionId session) const;
    // What counts towards a spending cap: all but the API equivalents of imported logs.
    Result<Money> billed(SessionId session) const;
    Result<Money> billed(const Period &period) const;
    Result<void> forEachSpend(const Period &period, const std::function<void(const Spend &)> &use) const;
    // By cost, then by tokens.
    Result<QList<LedgerRow>> dearestBreaks(const Period &period, const std::function<bool(const Account &)> &wanted,
                                           qsizetype limit) const;

private:
    Database &m_database;
};

} // namespace coppice
