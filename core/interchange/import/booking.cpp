#include "interchange/import/booking.h"

#include "store/waiting_writers.h"

#include <QDataStream>
#include <QIODevice>

namespace coppice {
namespace {

// The conversation, then its ancestors, a line each. Forks that a later import finds need it to tell copies apart.
QString lineageFact(const QString &conversation) {
    return u"import.lineage."_s + conversation;
}

QString restatedFact(const QString &conversation) {
    return u"import.restated."_s + conversation;
}

QSet<quint64> restatedBy(const Store &store, const QString &conversation) {
    QSet<quint64> keys;
    QDataStream in(store.facts().get(restatedFact(conversation)).value_or(QByteArray()));
    in >> keys;
    return keys;
}

Result<void> noteForForks(const Store &store, const Claims &claims) {
    const QSet<quint64> restated = claims.restated();
    if (restated.isEmpty() && std::ranges::none_of(claims.claims, &Claims::Claim::originIsLocal))
        return {};
    QByteArray keys;
    QDataStream out(&keys, QIODevice::WriteOnly);
    out << (restated + restatedBy(store, claims.conversation));
    const QStringList lineage = QStringList{claims.conversation} + claims.forkedFrom;
    return store.facts().put(lineageFact(claims.conversation), lineage.join(u'\n').toUtf8()).and_then([&] {
        return store.facts().put(restatedFact(claims.conversation), keys);
    });
}

Result<void> noteForForks(const Store &store, const QList<Claims> &all) {
    return store.atomically([&] {
        Result<void> outcome;
        for (const Claims &claims : all)
            outcome = outcome.and_then([&] { return noteForForks(store, claims); });
        return outcome;
    });
}

EarlierImports earlierImportsIn(const Store &store) {
    return {[&store](quint64 origin) { return store.imports().hasRequest(origin).value_or(false); },
            [&store](const QString &conversation) {
                const QByteArray lineage = store.facts().get(lineageFact(conversation)).value_or(QByteArray());
                return lineage.isEmpty() ? std::nullopt : std::optional(QString::fromUtf8(lineage).split(u'\n').mid(1));
            },
            [&store](const QString &conversation) { return restatedBy(store, conversation); }};
}

} // namespace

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
    return noteForForks(store, all).map([&] { return added; });
}

} // namespace coppice
