#include "settings/settings.h"
#include "store/ledger_rows.h"

// Prices for requests that were booked without any.
namespace coppice {
namespace {

// Spares the walk through the sessions of a model that stays unpriced.
bool isPricedAnywhere(const Account &account, const Settings &settings) {
    const QStringList folders = settings.projects.keys() << QString();
    return std::ranges::any_of(folders, [&](const QString &folder) {
        return settings.forFolder(folder).pricesOf(account.service, account.model).has_value();
    });
}

// The sessions in which the account has requests without rates. It skips through the index, a session at a step.
QList<SessionId> sessionsWithoutRates(Database &database, qint64 account) {
    QList<SessionId> sessions;
    while (const auto key =
               database.first("SELECT min(key) FROM requests WHERE account = ? AND rates IS NULL AND key >= ?", account,
                              sessions.isEmpty() ? 0 : keyOf(sessions.last() + 1, 0)))
        sessions += sessionOfKey(*key);
    return sessions;
}

// In short transactions, so that other writers get their turn.
void giveRates(Database &database, qint64 account, SessionId session, const Prices &prices) {
    static const std::string some =
        selectRequests("WHERE account = ? AND rates IS NULL AND key BETWEEN ? AND ? LIMIT ?");
    constexpr qsizetype atOnce = 2000;
    const auto priceSome = [&] {
        const QList<LedgerRow> rows =
            requestsOf(database, some, account, keyOf(session, 0), keyOf(session, highestEntry), atOnce);
        LedgerWriter writer(database);
        for (const LedgerRow &before : rows) {
            LedgerRow after = before;
            after.price(prices);
            writer.replace(before, after);
        }
        writer.finish();
        return rows.size();
    };
    for (bool more = true; more;)
        more = valueOf(database.write(priceSome)) == atOnce;
}

} // namespace

Result<void> Ledger::priceUnpriced(const Settings &settings, const std::optional<QString> &model) {
    return Database::guarded(m_database.file(), [&] {
        const QHash<qint64, Account> accounts = accountsIn(m_database);
        for (const auto &[id, account] : accounts.asKeyValueRange()) {
            if ((model && account.model != *model) || !isPricedAnywhere(account, settings))
                continue;
            QHash<QString, std::optional<Prices>> byFolder;
            for (const SessionId session : sessionsWithoutRates(m_database, id)) {
                const QString folder = m_database.first<QString>("SELECT folder FROM sessions WHERE id = ?", session)
                                           .value_or(account.project);
                if (!byFolder.contains(folder))
                    byFolder.insert(folder, settings.forFolder(folder).pricesOf(account.service, account.model));
                if (const std::optional<Prices> &prices = byFolder[folder])
                    giveRates(m_database, id, session, *prices);
            }
        }
    });
}

} // namespace coppice
