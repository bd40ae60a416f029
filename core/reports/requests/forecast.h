#pragma once

#include "reports/requests/session_record.h"

#include <chrono>

namespace coppice {

// What is known of the server that the request would go to.
struct CacheOutlook {
    bool reusesPrefixes = true;
    bool keepsTwoPrefixes = true;
    std::chrono::seconds lifetime{}; // zero if a prefix stays until it is evicted
    std::optional<Prices> prices;
    qint64 now = 0;
};

using OutlookLookup = std::function<CacheOutlook(const Setup &)>;

// The price of a request before it is sent.
struct Forecast {
    // As the ledger would have it, with no new message and no reply. Its break is what would be read again.
    LedgerRow request;
    Model model;
    qint64 expiresAt = 0; // when the cached part is due to lapse; 0 if that is not known
};

// For going on from `leaf`, whose context is `context`. Append a changed setup to the context first to price a switch
// of model or tools.
Result<Forecast> forecastOf(const SessionRecord &record, EntryId leaf, const Context &context,
                            const CacheOutlook &outlook);

} // namespace coppice
