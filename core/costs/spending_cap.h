#pragma once

#include "costs/ledger_row.h"

namespace coppice {

// What a request costs at most. A cache can always miss, so the prompt counts as unread.
Money ceilingOf(const Rates &rates, qint64 promptTokens, qint64 output, bool longCache);

// How many more tokens a reply may have with `spare` left under the cap. Half stays for requests that run beside it.
qint64 outputWithin(Money spare, const Rates &rates);

struct SpendingCap {
    QString setting; // its key
    QString span;    // such as "today"
    Money limit;
    Money spent;

    // What is left after `next`. Fails with ErrorCode::SpendingCap if that would pass the limit.
    Result<Money> allow(Money next) const;
};

} // namespace coppice
