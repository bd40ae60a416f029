#pragma once

#include "costs/difference.h"

// Cache breaks in plain words, the same in the window, the command line and reports.
namespace coppice {

// Such as "Tools changed".
QString labelOf(CacheBreak::Cause cause);
// Such as `tool "deploy" changed`.
QString headlineOf(const CacheBreak &cacheBreak);
// Whose doing it was, and for a change of ours at which byte.
QString placeSentence(const CacheBreak &cacheBreak, const std::optional<Difference> &difference);
// What would have avoided it.
QString adviceFor(const CacheBreak &cacheBreak);
// Such as "42k tokens · $0.31 · 4.0 s", less what is unknown or zero.
QString priceText(qint64 tokens, Money cost, qint64 milliseconds);

// For a request that is not yet sent; empty if it would read nothing again.
QString rereadSentence(const LedgerRow &request);

// As `where`, for what a rewrite did to the history.
constexpr QStringView byCompaction = u"the history was compacted";
constexpr QStringView byPruning = u"old tool results were pruned";

} // namespace coppice
