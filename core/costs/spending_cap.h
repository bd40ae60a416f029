#pragma once

#include "costs/ledger_row.h"

namespace coppice {

// What a request should be expected to cost at most. A cache can always miss, so the prompt counts as unread. The
// output cap is usually many times any real reply, so the reply counts as the longest that was seen, within that cap.
Money ceilingOf(const Rates &rates, qint64 promptTokens, qint64 maxOutput, qint64 longestReply, bool longCache);

struct SpendingCap {
    QString setting; // its key
    QString span;    // such as "today"
    Money limit;
    Money spent;

    // Fails with ErrorCode::SpendingCap if `next` would pass the limit.
    Result<void> allow(Money next) const;
};

} // namespace coppice
