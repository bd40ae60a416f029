#include "costs/pricing.h"

namespace coppice {
namespace {

bool isPeak(const OffPeak &offPeak, qint64 time) {
    const qint64 hours = time / 3'600'000;
    const qint64 daysSinceMonday = (hours / 24 + 3) % 7; // 1970 began on a Thursday
    return daysSinceMonday < 5 && offPeak.peakHours.contains(hours % 24);
}

} // namespace

Rates ratesAt(const Prices &prices, qint64 promptTokens, qint64 time) {
    Rates rates = prices.rates;
    for (const PriceTier &tier : prices.tiers)
        if (promptTokens > tier.above)
            rates = tier.rates;
    if (prices.offPeak && !isPeak(*prices.offPeak, time))
        for (double *rate : {&rates.input, &rates.output, &rates.cacheRead, &rates.cacheWrite, &rates.cacheWriteLong})
            *rate *= prices.offPeak->factor;
    return rates;
}

Money priceOf(qint64 tokens, double dollarsPerMillion) {
    return Money::fromDollars(dollarsPerMillion / 1e6) * tokens;
}

Money priceOf(const Usage &usage, const Rates &rates) {
    return priceOf(usage.uncachedInput, rates.input) + priceOf(usage.cacheRead, rates.cacheRead) +
           priceOf(usage.cacheWrite, rates.cacheWrite) + priceOf(usage.cacheWriteLong, rates.cacheWriteLong) +
           priceOf(usage.output, rates.output);
}

} // namespace coppice
