#pragma once

#include "costs/ledger_row.h"

// Cache breaks in plain words, the same in the window, the command line and reports.
namespace coppice {

// Such as "We changed a tool".
QString labelOf(CacheBreak::Cause cause);
// Such as `tool "deploy" changed`.
QString headlineOf(const CacheBreak &cacheBreak);
// What would have avoided it.
QString adviceFor(const CacheBreak &cacheBreak);
// Such as "42k tokens · $0.31 · 4.0 s", less what is unknown or zero.
QString priceText(qint64 tokens, Money cost, qint64 milliseconds);

// As `where`, for what a rewrite did to the history.
constexpr QStringView byCompaction = u"the history was compacted";
constexpr QStringView byPruning = u"old tool results were pruned";

} // namespace coppice
