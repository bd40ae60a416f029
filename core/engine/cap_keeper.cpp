#include "engine/cap_keeper.h"

#include "costs/spending_cap.h"
#include "providers/services.h"
#include "reports/report_query.h"

#include <QDateTime>

namespace coppice {
namespace {

Settings settingsOfSession(const Store &store, const Settings &all, SessionId session) {
    return all.forFolder(store.sessions().find(session).value_or(SessionInfo{}).folder);
}

QString leaveToSpendKey(SessionId session, const Model &model) {
    return u"unpriced/%1/%2"_s.arg(QString::number(session), model.id);
}

} // namespace

Result<void> CapKeeper::admit(SessionId session, Request &request) {
    const Settings settings = settingsOfSession(m_store, m_settings, session);
    if (!settings.sessionCap && !settings.dailyCap)
        return {};
    const Setup &setup = request.prompt.setup;
    if (needsLeaveToSpend(m_store, m_settings, session, setup.model))
        return failure(ErrorCode::SpendingCap,
                       u"No price is known for %1, so the spending cap cannot be kept. Give it a price, or allow it "
                       u"(caps.allowUnpriced)."_s.arg(setup.model.id));

    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    const std::optional<Prices> prices = settings.pricesOf(setup.model.service, setup.model.id);
    if (prices ? prices->rates == Rates{} : runsLocally(setup.model))
        return {};
    // Of this model alone, since prices given on the command line are meant for no other. A store that cannot be
    // written is reported when the request is booked.
    (void)m_store.ledger().priceUnpriced(m_settings, setup.model.id);
    constexpr qint64 longestRequestMs = 30 * 60'000LL; // one that was abandoned is never recorded
    std::erase_if(m_inFlight, [&](const auto &flight) {
        return flight.first == std::pair(session, request.purpose) || flight.second.since < now - longestRequestMs;
    });

    const Rates rates = ratesAt(prices.value_or(Prices{}), request.estimatedTokens, now);
    const auto ceilingWith = [&](qint64 output) {
        return ceilingOf(rates, request.estimatedTokens, output, setup.generation.longCache);
    };
    // An output limit is usually many times any real reply, so it is enough that a long one can be paid.
    constexpr qint64 usualReply = 2000;
    const qint64 wanted = request.maxOutput > 0 ? request.maxOutput : setup.model.maxOutput;
    const qint64 needed = std::min(wanted, std::max(usualReply, m_longestReply.value(session)));
    return checkCaps(session, settings, ceilingWith(needed)).map([&](Money spare) {
        request.maxOutput = std::min(wanted, needed + outputWithin(spare, rates));
        m_inFlight[{session, request.purpose}] = {ceilingWith(request.maxOutput), now};
    });
}

Result<Money> CapKeeper::checkCaps(SessionId session, const Settings &settings, Money next) const {
    Money withSession = next;
    Money withAll = next;
    for (const auto &[key, flight] : m_inFlight) {
        withAll += flight.ceiling;
        withSession += key.first == session ? flight.ceiling : Money{};
    }
    Result<Money> spare = Money{std::numeric_limits<qint64>::max()};
    if (settings.sessionCap && session != 0)
        spare = m_store.ledger().billed(session).and_then([&](Money spent) {
            return SpendingCap{u"caps.session"_s, u"in this session"_s, Money::fromDollars(*settings.sessionCap), spent}
                .allow(withSession);
        });
    if (!settings.dailyCap || !spare)
        return spare;
    return m_store.ledger()
        .billed(ReportQuery{.since = QDate::currentDate()}.period())
        .and_then([&](Money spent) {
            return SpendingCap{u"caps.day"_s, u"today"_s, Money::fromDollars(*settings.dailyCap), spent}.allow(withAll);
        })
        .map([&](Money today) { return std::min(today, *spare); });
}

void CapKeeper::settle(const LedgerRow &row) {
    m_inFlight.erase({row.session, row.account.purpose});
    m_longestReply[row.session] = std::max(m_longestReply.value(row.session), row.usage.output);
}

bool needsLeaveToSpend(const Store &store, const Settings &all, SessionId session, const Model &model) {
    const Settings settings = settingsOfSession(store, all, session);
    return (settings.sessionCap || settings.dailyCap) && !settings.allowUnpriced && !runsLocally(model) &&
           !settings.pricesOf(model.service, model.id) &&
           store.facts().get(leaveToSpendKey(session, model)).value_or(QByteArray()).isEmpty();
}

Result<void> giveLeaveToSpend(const Store &store, SessionId session, const Model &model) {
    return store.facts().put(leaveToSpendKey(session, model), "1");
}

} // namespace coppice
