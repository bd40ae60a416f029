#include "costs/spending_cap.h"

namespace coppice {

Money ceilingOf(const Rates &rates, qint64 promptTokens, qint64 output, bool longCache) {
    return priceOf(promptTokens, std::max(rates.input, longCache ? rates.cacheWriteLong : rates.cacheWrite)) +
           priceOf(output, rates.output);
}

qint64 outputWithin(Money spare, const Rates &rates) {
    return spare.picodollars / 2 / std::max<qint64>(1, priceOf(1, rates.output).picodollars);
}

Result<Money> SpendingCap::allow(Money next) const {
    if (spent + next <= limit && spent < limit)
        return limit - spent - next;
    const QString more = next > Money{} ? u", and the next request may cost %1"_s.arg(next.toString()) : QString();
    return failure(
        ErrorCode::SpendingCap,
        u"Stopped at the spending cap of %1: %2 was spent %3%4. To go on, raise it in the settings (%5)."_s.arg(
            limit.toString(), spent.toString(), span, more, setting));
}

} // namespace coppice
