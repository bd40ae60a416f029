#include "costs/spending_cap.h"

namespace coppice {

Money ceilingOf(const Rates &rates, qint64 promptTokens, qint64 maxOutput, qint64 longestReply, bool longCache) {
    constexpr qint64 usualReply = 2000;
    const qint64 reply = std::max(usualReply, longestReply);
    return priceOf(promptTokens, std::max(rates.input, longCache ? rates.cacheWriteLong : rates.cacheWrite)) +
           priceOf(maxOutput > 0 ? std::min(maxOutput, reply) : reply, rates.output);
}

Result<void> SpendingCap::allow(Money next) const {
    if (spent + next <= limit && spent < limit)
        return {};
    const QString more = next > Money{} ? u", and the next request may cost %1"_s.arg(next.toString()) : QString();
    return failure(ErrorCode::SpendingCap,
                   u"Stopped at the spending cap of %1: %2 was spent %3%4. Raise %5 to go on."_s.arg(
                       limit.toString(), spent.toString(), span, more, setting));
}

} // namespace coppice
