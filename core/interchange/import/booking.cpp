#include "interchange/import/booking.h"

#include "store/waiting_writers.h"

namespace coppice {
namespace {

// The conversation, then its ancestors, a line each. Forks that a later import finds need it to tell copies apart.
QString lineageFact(const QString &conversation) {
    return u"import.lineage."_s + conversation;
}

Result<void> noteLineages(const Store &store, const QList<Claims> &all) {
    return store.atomically([&] {
        Result<void> outcome;
        for (const Claims &claims : all)
            if (outcome && std::ranges::any_of(claims.claims, &Claims::Claim::originIsLocal))
                outcome =
                    store.facts().put(lineageFact(claims.conversation),
                                      (QStringList{claims.conversation} + claims.forkedFrom).join(u'\n').toUtf8());
        return outcome;
    });
}

EarlierImports earlierImportsIn(const Store &store) {
    return {[&store](quint64 origin) { return store.imports().hasRequest(origin).value_or(false); },
            [&store](const QString &conversation) {
                const QByteArray lineage = store.facts().get(lineageFact(conversation)).value_or(QByteArray());
                return lineage.isEmpty() ? std::nullopt : std::optional(QString::fromUtf8(lineage).split(u'\n').mid(1));
            }};
}

} // namespace

void dropBooked(const Store &store, SessionId exported, Claims &claims) {
    const auto countsOf = [](const Usage &usage) {
        return logs::hashOf(usage.prompt(), usage.cacheRead, usage.output);
    };
    QHash<Hash, int> booked;
    for (const LedgerRow &row : store.ledger().rows(exported).value_or(QList<LedgerRow>()))
        ++booked[countsOf(row.usage)];
    QList<Claims::Claim> fresh;
    for (const Claims::Claim &claim : std::as_const(claims.claims))
        if (--booked[countsOf(claim.row.usage)] < 0)
            fresh += claim;
    claims.claims = fresh;
}

Result<qsizetype> bookClaims(const Store &store, QList<Claims> &all) {
    constexpr qsizetype rowsAtOnce = 2000;
    const QList<const LedgerRow *> settled = settleClaims(all, earlierImportsIn(store));
    const WaitingWriters others(store.file());
    qsizetype added = 0;
    for (qsizetype first = 0; first < settled.size(); first += rowsAtOnce) {
        QList<LedgerRow> rows;
        for (const LedgerRow *row : settled.mid(first, rowsAtOnce))
            rows += *row;
        const Result<qsizetype> fresh = store.ledger().add(rows);
        if (!fresh)
            return failure(fresh.error());
        added += *fresh;
        others.giveWay();
    }
    return noteLineages(store, all).map([&] { return added; });
}

} // namespace coppice
