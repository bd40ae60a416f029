#include "costs/ledger_row.h"

#include <array>
#include <cmath>

namespace coppice {
namespace {

// The break's share of the prompt tokens that were not read from the cache.
double breakShareOf(const LedgerRow &row) {
    const qint64 unread = row.usage.prompt() - row.usage.cacheRead;
    if (!row.cacheBreak || unread <= 0)
        return 0;
    return static_cast<double>(std::min(row.cacheBreak->tokens, unread)) / static_cast<double>(unread);
}

} // namespace

LedgerRow::Basis LedgerRow::basis() const {
    if (usage.reportedDollars)
        return Basis::Reported;
    if (!rates)
        return tokens() > 0 ? Basis::Unpriced : Basis::Computed;
    if (*rates == Rates{})
        return Basis::Free;
    return estimated ? Basis::Estimated : Basis::Computed;
}

Money LedgerRow::cost() const {
    return usage.reportedDollars ? Money::fromDollars(*usage.reportedDollars) : priceOf(usage, rates.value_or(Rates{}));
}

Money LedgerRow::saved() const {
    if (!rates || estimated)
        return {};
    return priceOf({.uncachedInput = usage.prompt(), .output = usage.output}, *rates) - priceOf(usage, *rates);
}

Money LedgerRow::breakCost() const {
    if (!rates || !cacheBreak)
        return {};
    const Money asHit = priceOf({.cacheRead = usage.prompt(), .output = usage.output}, *rates);
    return (priceOf(usage, *rates) - asHit).scaled(breakShareOf(*this));
}

qint64 LedgerRow::breakMs() const {
    return std::llround(static_cast<double>(firstTokenMs) * breakShareOf(*this));
}

QString nameOf(Purpose purpose) {
    static const std::array names{u"turn"_s, u"summary"_s, u"warm_up"_s, u"keep_alive"_s, u"probe"_s};
    return names.at(static_cast<size_t>(purpose));
}

QString nameOf(CacheBreak::Cause cause) {
    static const std::array names{u"system"_s,   u"tools"_s,   u"history"_s, u"model"_s,
                                  u"settings"_s, u"expired"_s, u"server"_s,  u"unknown"_s};
    return names.at(static_cast<size_t>(cause));
}

} // namespace coppice
