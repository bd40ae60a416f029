#include "engine/bookkeeper.h"

#include "context/tokens.h"
#include "costs/fingerprint.h"
#include "costs/spending_cap.h"
#include "providers/model_client.h"
#include "providers/services.h"
#include "reports/report.h"
#include "reports/requests/break_finder.h"

#include <QDateTime>

namespace coppice {
namespace {

Outcome outcomeOfAttempt(const Reply &reply) {
    if (!reply.error)
        return Outcome::Done;
    return reply.error->code == ErrorCode::Cancelled ? Outcome::Stopped : Outcome::Failed;
}

qint64 guessedOutput(const Reply &reply) {
    return reply.blocks.isEmpty() ? 0 : estimateTokens(Message{Role::Assistant, reply.blocks});
}

// Some services count the prompt as a reply begins, and the output only as it ends.
bool lacksItsOutput(const Reply &reply) {
    return reply.error && reply.usage && !reply.usage->reportedDollars &&
           reply.usage->output < guessedOutput(reply) / 2;
}

// For a request that the server may bill, but that ended before it said what it had used.
Usage guessedUsage(const Request &request, const Reply &reply, qint64 probablyCached) {
    const qint64 prompt = request.estimatedTokens > 0 ? request.estimatedTokens : estimateTokens(request.prompt);
    const qint64 cached = std::min(prompt, probablyCached);
    return {.uncachedInput = prompt - cached, .cacheRead = cached, .output = guessedOutput(reply)};
}

void priceRow(LedgerRow &row, const Settings &settings) {
    if (const auto prices = settings.pricesOf(row.account.service, row.account.model))
        row.price(*prices);
}

// Of this model alone, since prices given on the command line are meant for no other.
Result<void> priceEarlierRequests(const Store &store, const Settings &settings, const Model &model) {
    return store.ledger().priceUnpriced([&](const QString &service, const QString &id) {
        return service == model.service && id == model.id ? settings.pricesOf(service, id) : std::nullopt;
    });
}

// Its prompt was the server's own, so it lies on no path and no later request is held against it.
LedgerRow rowBeside(const LedgerRow &request, const SideUsage &side, const Settings &settings) {
    LedgerRow row{.session = request.session, .time = request.time, .account = request.account, .usage = side.usage};
    row.account.purpose = side.purpose;
    if (!side.model.isEmpty())
        row.account.model = side.model;
    priceRow(row, settings);
    return row;
}

QString leaveToSpendKey(SessionId session, const Model &model) {
    return u"unpriced/%1/%2"_s.arg(QString::number(session), model.id);
}

} // namespace

Bookkeeper::Bookkeeper(const Store &store, const Settings &settings) : m_store(store), m_settings(settings) {}

Result<void> Bookkeeper::admit(SessionId session, Request &request) {
    const Settings settings = m_settings.forFolder(m_store.sessions().find(session).value_or(SessionInfo{}).folder);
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
    // A store that cannot be written is reported when the request is booked.
    (void)priceEarlierRequests(m_store, m_settings, setup.model);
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

Result<Money> Bookkeeper::checkCaps(SessionId session, const Settings &settings, Money next) const {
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

Result<void> Bookkeeper::record(SessionId session, EntryId leaf, EntryId produced, const Request &request,
                                const Reply &reply) {
    m_inFlight.erase({session, request.purpose});
    const SessionInfo info = m_store.sessions().find(session).value_or(SessionInfo{});
    const Setup &setup = request.prompt.setup;
    const Prefixes prefixes(request.prompt);
    LedgerRow row{.session = session,
                  .leaf = leaf,
                  .produced = produced,
                  .time = reply.timings.startedAt > 0 ? reply.timings.startedAt : QDateTime::currentMSecsSinceEpoch(),
                  .account = {info.project, setup.model.service, setup.model.id, request.purpose},
                  .outcome = outcomeOfAttempt(reply),
                  .usage = reply.usage.value_or(Usage{}),
                  .estimated = !reply.usage && (reply.accepted || !reply.error),
                  .firstTokenMs = reply.timings.firstToken.value_or(std::chrono::milliseconds()).count(),
                  .totalMs = reply.timings.total.count(),
                  .fingerprint = prefixes.whole(),
                  .maxOutput = request.maxOutput};

    // Whatever goes wrong in explaining a request, it is still booked.
    const std::optional<LedgerRow> earlier = m_store.ledger().lastTurnOnPath(session, leaf).value_or(std::nullopt);
    if (row.estimated) {
        const bool cached = earlier && earlier->usage.cacheReported && prefixes.contain(earlier->fingerprint);
        row.usage = guessedUsage(request, reply, cached ? earlier->usage.prompt() : 0);
    } else if (lacksItsOutput(reply)) {
        row.estimated = true;
        row.usage.output = guessedOutput(reply);
    }
    const Settings settings = m_settings.forFolder(info.folder);
    priceRow(row, settings);
    if (earlier)
        row.cacheBreak =
            findBreak(m_store, *earlier, row, request.prompt, knownCacheTraits(setup).lifetime).value_or(std::nullopt);
    m_longestReply[session] = std::max(m_longestReply.value(session), row.usage.output);
    for (const SideUsage &side : reply.sideUsage)
        m_unwritten += rowBeside(row, side, settings);
    m_unwritten += row;
    return m_store.ledger().add(m_unwritten).map([&](qsizetype) { m_unwritten.clear(); });
}

std::optional<Rates> Bookkeeper::ratesFor(const Model &model, qint64 promptTokens) const {
    const std::optional<Prices> prices = m_settings.pricesOf(model.service, model.id);
    if (!prices)
        return {};
    return ratesAt(*prices, promptTokens, QDateTime::currentMSecsSinceEpoch());
}

bool needsLeaveToSpend(const Store &store, const Settings &all, SessionId session, const Model &model) {
    const Settings settings = all.forFolder(store.sessions().find(session).value_or(SessionInfo{}).folder);
    return (settings.sessionCap || settings.dailyCap) && !settings.allowUnpriced && !runsLocally(model) &&
           !settings.pricesOf(model.service, model.id) &&
           store.facts().get(leaveToSpendKey(session, model)).value_or(QByteArray()).isEmpty();
}

Result<void> giveLeaveToSpend(const Store &store, SessionId session, const Model &model) {
    return store.facts().put(leaveToSpendKey(session, model), "1");
}

} // namespace coppice
