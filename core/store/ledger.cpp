#include "store/ledger.h"

#include "store/ledger_rows.h"

namespace coppice {
namespace {

QList<LedgerRow> oldestFirst(QList<LedgerRow> rows) {
    std::ranges::sort(rows, {}, [](const LedgerRow &row) { return std::pair(row.time, row.id); });
    return rows;
}

Result<QList<LedgerRow>> rowsBetween(Database &database, const std::string &sql, qint64 firstKey, qint64 lastKey) {
    return database.read([&] { return oldestFirst(requestsOf(database, sql, firstKey, lastKey)); });
}

const std::string &requestsByKey() {
    static const std::string sql = selectRequests("WHERE key BETWEEN ? AND ?");
    return sql;
}

Totals sumOf(Query spends) {
    Totals totals;
    while (spends.next())
        totals += unpackTotals(spends.take<QByteArray>());
    return totals;
}

// A copy of an imported request takes its place if it was made first, or if its half-written reply is now whole.
bool takesOver(const LedgerRow &row, const LedgerRow &known) {
    return row.time < known.time || (row.session == known.session && row.produced > known.produced);
}

// One of two logs' rows for one request, with the counts of the fuller.
LedgerRow mergedCopies(const LedgerRow &known, const LedgerRow &copy) {
    const LedgerRow &fuller = copy.tokens() > known.tokens() ? copy : known;
    LedgerRow merged = takesOver(copy, known) ? copy : known;
    merged.usage = fuller.usage;
    merged.account.model = fuller.account.model;
    merged.rates = fuller.rates;
    return merged;
}

} // namespace

Result<RequestId> Ledger::book(const LedgerRow &row) {
    return m_database.write([&] {
        LedgerWriter writer(m_database);
        const RequestId id = writer.add(row);
        writer.finish();
        return id;
    });
}

Result<qsizetype> Ledger::add(const QList<LedgerRow> &rows) {
    static const std::string byOrigin = selectRequests("WHERE origin = ?");
    return m_database.write([&] {
        LedgerWriter writer(m_database);
        qsizetype added = 0;
        for (const LedgerRow &row : rows) {
            const QList<LedgerRow> known =
                row.origin == 0 ? QList<LedgerRow>() : requestsOf(m_database, byOrigin, row.origin);
            if (known.isEmpty()) {
                writer.add(row);
                ++added;
            } else if (const LedgerRow &before = known.first();
                       takesOver(row, before) || row.tokens() > before.tokens()) {
                writer.replace(before, mergedCopies(before, row));
            }
        }
        writer.finish();
        return added;
    });
}

Result<QList<LedgerRow>> Ledger::rows(SessionId session) const {
    return rowsBetween(m_database, requestsByKey(), keyOf(session, 0), keyOf(session, highestEntry));
}

Result<QList<LedgerRow>> Ledger::someRows(SessionId session, const QList<EntryId> &leaves, qsizetype newest) const {
    static const std::string newer = selectRequests("WHERE q.id BETWEEN ? AND ? AND +key BETWEEN ? AND ?");
    static const std::string older = selectRequests("WHERE key = ? AND +q.id < ?");
    return m_database.read([&] {
        const qint64 firstKey = keyOf(session, 0);
        const qint64 lastKey = keyOf(session, highestEntry);
        const RequestId last =
            m_database.first("SELECT ifnull(max(+id), 0) FROM requests WHERE key BETWEEN ? AND ?", firstKey, lastKey)
                .value_or(0);
        const RequestId first = last - newest + 1;
        QList<LedgerRow> rows = requestsOf(m_database, newer, first, last, firstKey, lastKey);
        for (const EntryId leaf : leaves)
            rows += requestsOf(m_database, older, keyOf(session, leaf), first);
        return oldestFirst(std::move(rows));
    });
}

Result<std::optional<LedgerRow>> Ledger::lastTurnOnPath(SessionId session, EntryId leaf) const {
    return m_database.read([&]() -> std::optional<LedgerRow> {
        // Spares a long session that has no requests the walk to its root.
        if (!m_database.first("SELECT 1 FROM sessions WHERE id = ? AND (forked_from != 0 OR EXISTS "
                              "(SELECT 1 FROM requests WHERE key BETWEEN ? AND ?))",
                              session, keyOf(session, 0), keyOf(session, leaf)))
            return {};
        for (EntryId entry = leaf; entry != noEntry;
             entry = m_database.first("SELECT parent FROM entries WHERE key = ?", keyOf(session, entry))
                         .value_or(noEntry)) {
            for (std::optional<SessionId> holder = session; holder;
                 holder = m_database.first("SELECT forked_from FROM sessions WHERE id = ? AND forked_at >= ?", *holder,
                                           entry)) {
                const qint64 key = keyOf(*holder, entry);
                const QList<LedgerRow> rows = valueOf(rowsBetween(m_database, requestsByKey(), key, key));
                if (const auto last = std::find_if(rows.rbegin(), rows.rend(), std::mem_fn(&LedgerRow::isCountedTurn));
                    last != rows.rend())
                    return *last;
            }
        }
        return {};
    });
}

Result<QList<LedgerRow>> Ledger::breaks(SessionId session) const {
    static const std::string sql = selectRequests("WHERE key BETWEEN ? AND ? AND +break_cause IS NOT NULL");
    return rowsBetween(m_database, sql, keyOf(session, 0), keyOf(session, highestEntry));
}

Result<QHash<EntryId, Money>> Ledger::costByEntry(SessionId session) const {
    return m_database.read([&] {
        QHash<EntryId, Money> costs;
        Query rows = m_database.query(
            "SELECT iif(produced > 0, produced, key), cost FROM requests WHERE key BETWEEN ? AND ? AND cost > 0",
            keyOf(session, 0), keyOf(session, highestEntry));
        while (rows.next()) {
            Money &cost = costs[entryOfKey(rows.take())];
            cost += Money{rows.take()};
        }
        return costs;
    });
}

Result<Totals> Ledger::totals(SessionId session) const {
    return m_database.read(
        [&] { return sumOf(m_database.query("SELECT totals FROM spend WHERE session = ?", session)); });
}

Result<Money> Ledger::billed(SessionId session) const {
    return m_database.read([&] {
        const char *billable = "SELECT totals FROM spend CROSS JOIN accounts ON id = account "
                               "WHERE session = ? AND NOT subscription";
        return sumOf(m_database.query(billable, session)).cost();
    });
}

Result<Money> Ledger::billed(const Period &period) const {
    Money sum;
    return forEachSpend(period,
                        [&](const Spend &spend) { sum += spend.account.subscription ? Money{} : spend.totals.cost(); })
        .map([&] { return sum; });
}

Result<void> Ledger::forEachSpend(const Period &period, const std::function<void(const Spend &)> &use) const {
    return m_database.read([&] {
        QHash<qint64, Account> accounts = accountsIn(m_database);
        Query rows = m_database.query("SELECT quarter_hour, session, account, break_cause, totals FROM spend "
                                      "WHERE quarter_hour BETWEEN ? AND ?",
                                      period.since / quarterHour, (period.until - 1) / quarterHour);
        while (rows.next()) {
            Spend spend{.time = rows.take() * quarterHour, .session = rows.take(), .account = accounts[rows.take()]};
            if (const qint64 cause = rows.take(); cause != noBreak)
                spend.cause = static_cast<CacheBreak::Cause>(cause);
            spend.totals = unpackTotals(rows.take<QByteArray>());
            use(spend);
        }
    });
}

Result<QList<LedgerRow>> Ledger::dearestBreaks(const Period &period, const std::function<bool(const Account &)> &wanted,
                                               qsizetype limit) const {
    static const std::string byId = selectRequests("WHERE q.id = ?");
    return m_database.read([&] {
        QHash<qint64, Account> accounts = accountsIn(m_database);
        Query candidates =
            m_database.query("SELECT account, id FROM requests WHERE break_cause IS NOT NULL AND time >= ? "
                             "AND time < ? ORDER BY break_cost DESC, break_tokens DESC, time DESC",
                             period.since, period.until);
        QList<LedgerRow> rows;
        while (rows.size() < limit && candidates.next())
            if (wanted(accounts[candidates.take()]))
                rows += requestsOf(m_database, byId, candidates.take()).first();
        return rows;
    });
}

} // namespace coppice
