#pragma once

#include "costs/ledger_row.h"

namespace coppice {

// How many tokens `later` read again although `earlier`, the request before it on its path, had sent them. It is 0
// where that is no break: the server does not say, the prompt is too short to be cached, or the gap is only what a
// server leaves when it caches whole blocks. After a rewrite, give the tokens of `later` that had been sent.
qint64 missedTokens(const LedgerRow &earlier, const LedgerRow &later, std::optional<qint64> alreadySent = {});

} // namespace coppice
