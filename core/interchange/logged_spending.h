#pragma once

#include "costs/ledger_row.h"
#include "interchange/logs/log.h"

#include <QMutex>
#include <QSet>

namespace coppice {

// The requests that one conversation claims. Some may be copies of another's.
struct Claims {
    struct Claim {
        LedgerRow row;
        bool originIsLocal = false;
        bool isCopy = false;
        quint64 restatedAs = 0; // see LoggedRequest
    };

    QString conversation;
    QStringList forkedFrom;
    qint64 startedAt = 0;
    qint64 endedAt = 0;
    QList<Claim> claims;

    // The local keys under which its forks may replay requests that it knows by another.
    QSet<quint64> restated() const;
};

// Remembers prices and projects, which are slow to look up. Any thread may ask.
class Tariffs {
public:
    explicit Tariffs(PriceLookup lookup) : m_lookup(std::move(lookup)) {}

    std::optional<Prices> pricesOf(const QString &service, const QString &model);
    QString projectAt(const QString &folder);

private:
    PriceLookup m_lookup;
    QMutex m_mutex;
    QHash<std::pair<QString, QString>, std::optional<Prices>> m_prices;
    QHash<QString, QString> m_projects;
};

// Prices each request, and finds the cache breaks. `entries` has the entry of each step.
Claims claimsOf(const logs::Conversation &conversation, SessionId session, const QList<EntryId> &entries,
                Tariffs &tariffs);

// What earlier imports have left in the store.
struct EarlierImports {
    std::function<bool(quint64 origin)> hasRequest = [](quint64) { return false; };
    // Nothing if the conversation is unknown.
    std::function<std::optional<QStringList>(const QString &)> ancestorsOf = [](const QString &) {
        return std::nullopt;
    };
    std::function<QSet<quint64>(const QString &)> restatedBy = [](const QString &) { return QSet<quint64>(); };
};

// Each request once, with the fullest counts that any copy has, for the conversation that made it. This completes each
// `forkedFrom`, and the rows point into `all`.
QList<const LedgerRow *> settleClaims(QList<Claims> &all, const EarlierImports &earlier = {});

} // namespace coppice
