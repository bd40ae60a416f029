#pragma once

#include "store/database.h"
#include "store/ledger.h"

// How a request, and a sum of requests, are laid out in SQLite.
namespace coppice {

// A statement whose rows takeRequest() can read; `rest` begins with WHERE.
std::string selectRequests(const char *rest);
LedgerRow takeRequest(Query &query);

template <typename... Values>
QList<LedgerRow> requestsOf(Database &database, const std::string &sql, const Values &...values) {
    QList<LedgerRow> requests;
    for (Query query = database.query(sql, values...); query.next();)
        requests += takeRequest(query);
    return requests;
}

// By their ids.
QHash<qint64, Account> accountsIn(Database &database);

// Writes requests and keeps the table of sums in step with them. Nothing is complete before finish().
class LedgerWriter {
public:
    explicit LedgerWriter(Database &database) : m_database(database) {}

    RequestId add(const LedgerRow &row) { return put({}, row); }
    void replace(const LedgerRow &before, const LedgerRow &after);
    void finish();

private:
    using SpendKey = std::tuple<qint64, SessionId, qint64, qint64>;

    RequestId put(std::optional<RequestId> id, const LedgerRow &row);
    Totals &spendOf(const LedgerRow &row);
    qint64 idOf(const Account &account);
    qint64 idOf(const Rates &rates);

    Database &m_database;
    std::pair<Account, qint64> m_lastAccount;
    std::pair<Rates, qint64> m_lastRates;
    std::map<SpendKey, Totals> m_changes;
};

constexpr qint64 quarterHour = qint64{15} * 60 * 1000;
constexpr qint64 noBreak = -1; // as the cause in the table of sums

Totals unpackTotals(const QByteArray &bytes);

} // namespace coppice
