#include "store/ledger_rows.h"

#include <QtEndian>

namespace coppice {
namespace {

// One column for all the sums, because a report spends its time fetching columns.
constexpr qsizetype totalsFields = Totals::counts.size() + Totals::amounts.size();
static_assert(sizeof(Totals) == totalsFields * sizeof(qint64));

QByteArray packTotals(const Totals &totals) {
    QByteArray bytes(sizeof totals, Qt::Uninitialized);
    qToLittleEndian<qint64>(&totals, totalsFields, bytes.data());
    return bytes;
}

} // namespace

Totals unpackTotals(const QByteArray &bytes) {
    Totals totals;
    qFromLittleEndian<qint64>(bytes.constData(), std::min(totalsFields, bytes.size() / qsizetype{sizeof(qint64)}),
                              &totals);
    return totals;
}

std::string selectRequests(const char *rest) {
    return "SELECT q.id, key, produced, time, outcome, uncached_input, q.cache_read, q.cache_write, q.cache_write_long, "
           "q.output, cache_reported, reported_dollars, estimated, first_token_ms, total_ms, prompt_hash, "
           "prompt_messages, origin, max_output, reused_messages, project, service, model, purpose, subscription, "
           "r.id, r.input, r.output, r.cache_read, r.cache_write, r.cache_write_long, "
           "break_cause, break_where, break_offset, break_tokens, break_earlier_leaf "
           "FROM requests q CROSS JOIN accounts a ON a.id = account LEFT JOIN rates r ON r.id = rates " +
           std::string(rest);
}

LedgerRow takeRequest(Query &query) {
    const RequestId id = query.take();
    const qint64 key = query.take();
    LedgerRow row{.session = sessionOfKey(key), .leaf = entryOfKey(key), .id = id};
    Usage &usage = row.usage;
    Account &account = row.account;
    query.takeInto(row.produced, row.time, row.outcome, usage.uncachedInput, usage.cacheRead, usage.cacheWrite,
                   usage.cacheWriteLong, usage.output, usage.cacheReported, usage.reportedDollars, row.estimated,
                   row.firstTokenMs, row.totalMs, row.fingerprint.hash, row.fingerprint.messages, row.origin,
                   row.maxOutput, row.reusedMessages, account.project, account.service, account.model, account.purpose,
                   account.subscription);

    const bool priced = query.take() != 0;
    Rates rates;
    query.takeInto(rates.input, rates.output, rates.cacheRead, rates.cacheWrite, rates.cacheWriteLong);
    if (priced)
        row.rates = rates;

    if (const auto cause = query.take<std::optional<CacheBreak::Cause>>()) {
        CacheBreak &broke = row.cacheBreak.emplace(CacheBreak{.cause = *cause});
        query.takeInto(broke.where, broke.offset, broke.tokens, broke.earlierLeaf);
    }
    return row;
}

QHash<qint64, Account> accountsIn(Database &database) {
    QHash<qint64, Account> accounts;
    for (Query rows = database.query("SELECT id, project, service, model, purpose, subscription FROM accounts");
         rows.next();) {
        Account &account = accounts[rows.take()];
        rows.takeInto(account.project, account.service, account.model, account.purpose, account.subscription);
    }
    return accounts;
}

void LedgerWriter::replace(const LedgerRow &before, const LedgerRow &after) {
    const Totals withdrawn = Totals::of(before);
    Totals &spend = spendOf(before);
    for (const auto count : Totals::counts)
        spend.*count -= withdrawn.*count;
    for (const auto amount : Totals::amounts)
        spend.*amount = spend.*amount - withdrawn.*amount;
    m_database.run("DELETE FROM requests WHERE id = ?", before.id);
    put(before.id, after);
}

// Here and for the spend, OR REPLACE would make SQLite copy each page that a statement touches, to be able to undo it.
RequestId LedgerWriter::put(std::optional<RequestId> id, const LedgerRow &row) {
    const Usage &usage = row.usage;
    const CacheBreak broke = row.cacheBreak.value_or(CacheBreak{});
    const auto ifBroke = [&](const auto &value) { return row.cacheBreak ? std::optional(value) : std::nullopt; };
    spendOf(row) += Totals::of(row);
    return m_database.insert(
        "INSERT INTO requests VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)", id,
        keyOf(row.session, row.leaf), row.produced, row.time, idOf(row.account),
        row.rates ? std::optional(idOf(*row.rates)) : std::nullopt, row.outcome, usage.uncachedInput, usage.cacheRead,
        usage.cacheWrite, usage.cacheWriteLong, usage.output, usage.cacheReported, usage.reportedDollars, row.estimated,
        row.firstTokenMs, row.totalMs, row.fingerprint.hash, row.fingerprint.messages,
        row.origin == 0 ? std::nullopt : std::optional(row.origin), row.cost().picodollars, ifBroke(broke.cause),
        ifBroke(broke.where), ifBroke(broke.offset), ifBroke(broke.tokens), ifBroke(broke.earlierLeaf),
        ifBroke(row.breakCost().picodollars), row.maxOutput, row.reusedMessages);
}

void LedgerWriter::finish() {
    for (auto &[key, totals] : std::exchange(m_changes, {})) {
        const auto [quarter, session, account, cause] = key;
        const auto known = m_database.first<QByteArray>(
            "SELECT totals FROM spend WHERE (quarter_hour, session, account, break_cause) = (?, ?, ?, ?)", quarter,
            session, account, cause);
        totals += unpackTotals(known.value_or(QByteArray()));
        m_database.run(
            known
                ? "UPDATE spend SET totals = ?5 WHERE (quarter_hour, session, account, break_cause) = (?1, ?2, ?3, ?4)"
                : "INSERT INTO spend VALUES (?, ?, ?, ?, ?)",
            quarter, session, account, cause, packTotals(totals));
    }
}

Totals &LedgerWriter::spendOf(const LedgerRow &row) {
    return m_changes[{row.time / quarterHour, row.session, idOf(row.account),
                      row.cacheBreak ? static_cast<qint64>(row.cacheBreak->cause) : noBreak}];
}

qint64 LedgerWriter::idOf(const Account &account) {
    if (m_lastAccount.second == 0 || m_lastAccount.first != account) {
        const auto &[project, service, model, purpose, subscription] = account;
        const auto known = m_database.first(
            "SELECT id FROM accounts WHERE (project, service, model, purpose, subscription) = (?, ?, ?, ?, ?)", project,
            service, model, purpose, subscription);
        m_lastAccount = {account, known ? *known
                                        : m_database.insert("INSERT INTO accounts VALUES (NULL, ?, ?, ?, ?, ?)",
                                                            project, service, model, purpose, subscription)};
    }
    return m_lastAccount.second;
}

qint64 LedgerWriter::idOf(const Rates &rates) {
    if (m_lastRates.second == 0 || m_lastRates.first != rates) {
        const auto &[input, output, read, write, writeLong] = rates;
        const auto known = m_database.first(
            "SELECT id FROM rates WHERE (input, output, cache_read, cache_write, cache_write_long) = (?, ?, ?, ?, ?)",
            input, output, read, write, writeLong);
        m_lastRates = {rates, known ? *known
                                    : m_database.insert("INSERT INTO rates VALUES (NULL, ?, ?, ?, ?, ?)", input, output,
                                                        read, write, writeLong)};
    }
    return m_lastRates.second;
}

} // namespace coppice
