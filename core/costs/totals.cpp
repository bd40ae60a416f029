#include "costs/totals.h"

namespace coppice {
namespace {

std::optional<Money> knownPart(Money amount, bool incomplete) {
    return amount == Money{} && incomplete ? std::nullopt : std::optional(amount);
}

} // namespace

Totals Totals::of(const LedgerRow &row) {
    using enum LedgerRow::Basis;
    const LedgerRow::Basis basis = row.basis();
    const Usage &usage = row.usage;
    const Money cost = row.cost();
    return {.requests = 1,
            .unpricedRequests = basis == Unpriced ? 1 : 0,
            .requestsWithoutRates = !row.rates && row.tokens() > 0 ? 1 : 0,
            .freeRequests = basis == Free ? 1 : 0,
            .uncachedInput = usage.uncachedInput,
            .cacheRead = usage.cacheRead,
            .cacheWrite = usage.cacheWrite,
            .cacheWriteLong = usage.cacheWriteLong,
            .output = usage.output,
            .observedPrompt = usage.cacheReported ? usage.prompt() : 0,
            .observedRead = usage.cacheReported ? usage.cacheRead : 0,
            .milliseconds = row.totalMs,
            .breaks = row.cacheBreak ? 1 : 0,
            .breakTokens = row.cacheBreak ? row.cacheBreak->tokens : 0,
            .breakMs = row.breakMs(),
            .reported = basis == Reported ? cost : Money{},
            .computed = basis == Computed ? cost : Money{},
            .estimated = basis == Estimated ? cost : Money{},
            .saved = row.saved(),
            .breakCost = row.breakCost()};
}

std::optional<Money> Totals::knownCost() const {
    return knownPart(cost(), unpricedRequests > 0);
}

std::optional<Money> Totals::knownSaving() const {
    return knownPart(saved, requestsWithoutRates > 0 && prompt() > uncachedInput);
}

std::optional<Money> Totals::knownBreakCost() const {
    return knownPart(breakCost, requestsWithoutRates > 0 && breaks > 0);
}

std::optional<double> Totals::hitRate() const {
    if (observedPrompt == 0)
        return {};
    return static_cast<double>(observedRead) / static_cast<double>(observedPrompt);
}

QString Totals::costText() const {
    if (!knownCost())
        return u"unpriced"_s;
    if (cost() == Money{} && freeRequests > 0 && milliseconds > 0)
        return durationText(milliseconds);
    return (estimated > Money{} ? u"≈"_s : QString()) + cost().toString() +
           (unpricedRequests > 0 ? u" + unpriced"_s : QString());
}

Totals &Totals::operator+=(const Totals &other) {
    for (const auto count : counts)
        this->*count += other.*count;
    for (const auto amount : amounts)
        this->*amount += other.*amount;
    return *this;
}

QString durationText(qint64 milliseconds) {
    if (milliseconds < 9950)
        return u"%1 s"_s.arg(static_cast<double>(milliseconds) / 1000, 0, 'f', 1);
    const qint64 seconds = (milliseconds + 500) / 1000;
    if (seconds < 60)
        return u"%1 s"_s.arg(seconds);
    if (seconds < 3600)
        return u"%1 min %2 s"_s.arg(seconds / 60).arg(seconds % 60);
    if (seconds >= 4 * 86'400)
        return u"%1 days"_s.arg(seconds / 86'400);
    return u"%1 h %2 min"_s.arg(seconds / 3600).arg(seconds / 60 % 60);
}

QString percentText(std::optional<double> share) {
    return share ? QString::number(*share * 100, 'f', 1) + u" %"_s : u"–"_s;
}

} // namespace coppice
