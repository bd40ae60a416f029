#pragma once

#include "costs/difference.h"
#include "reports/requests/session_record.h"

#include <chrono>

namespace coppice {

// Whether `request`, which sent `prompt`, re-read what `earlier` had sent, and why. While the cache holds, this reads
// nothing from the store. `lifetime` is that of the server's cache, or zero if it has none that is known.
Result<std::optional<CacheBreak>> findBreak(const Store &store, const LedgerRow &earlier, const LedgerRow &request,
                                            const Prompt &prompt, std::chrono::seconds lifetime);

// Where `prompt`, which is that of `leaf`, leaves the prompt of `earlierLeaf`. A rewrite is named for what it did.
Result<std::optional<Difference>> differenceFrom(const SessionRecord &record, EntryId earlierLeaf, EntryId leaf,
                                                 const Prompt &prompt);

// The share of `prompt`, by estimated tokens, that comes from entries up to `leaf`.
double shareThrough(const Prompt &prompt, EntryId leaf);

} // namespace coppice
