#include "engine/bookkeeper.h"

#include "context/tokens.h"
#include "costs/fingerprint.h"
#include "providers/model_client.h"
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

// Its prompt was the server's own, so it lies on no path and no later request is held against it.
LedgerRow rowBeside(const LedgerRow &request, const SideUsage &side, const Settings &settings) {
    LedgerRow row{.session = request.session, .time = request.time, .account = request.account, .usage = side.usage};
    row.account.purpose = side.purpose;
    if (!side.model.isEmpty())
        row.account.model = side.model;
    priceRow(row, settings);
    return row;
}

} // namespace

Bookkeeper::Bookkeeper(const Store &store, const Settings &settings)
    : m_store(store), m_settings(settings), m_caps(store, settings) {}

Result<void> Bookkeeper::record(SessionId session, EntryId leaf, EntryId produced, const Request &request,
                                const Reply &reply) {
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
                  .maxOutput = request.maxOutput,
                  .reusedMessages = request.reusedMessages};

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
    m_caps.settle(row);
    for (const SideUsage &side : reply.sideUsage)
        m_unwritten += Booking{rowBeside(row, side, settings)};
    m_unwritten += Booking{row, request.departure};
    return writeBookings();
}

Result<void> Bookkeeper::writeBookings() {
    const auto writeAll = [this]() -> Result<void> {
        for (const Booking &booking : std::as_const(m_unwritten)) {
            const auto written = m_store.ledger().book(booking.row).and_then([&](RequestId id) {
                return m_store.departures().put(id, booking.departure);
            });
            if (!written)
                return failure(written.error());
        }
        return {};
    };
    return m_store.atomically(writeAll).map([this] { m_unwritten.clear(); });
}

} // namespace coppice
