#pragma once

#include "costs/ledger_row.h"

// A request in plain words, the same in the window and the command line.
namespace coppice {

// Such as "Warm-up at 5 Jan 14:02, stopped".
QString headlineOf(const LedgerRow &request);
// Such as "94k tokens · 99.2 % cached · 340 written · $0.05".
QString usageSentence(const LedgerRow &request);

} // namespace coppice
