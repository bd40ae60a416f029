#include "costs/missed_tokens.h"

namespace coppice {
namespace {

constexpr qint64 largestBlock = 4096;
constexpr qint64 templateSlack = 64; // a chat template renders the end of a prompt anew once a reply follows it

qint64 shortestCachedPrompt(const LedgerRow &row) {
    if (row.usage.uncachedInput < row.usage.prompt() || row.rates == Rates{})
        return 0;
    const QString &model = row.account.model;
    return model.contains(u"claude") || model.contains(u"gemini") ? 4096 : 1024;
}

// Blocks are powers of two, so the count that was read shows how large they can be.
qint64 largestBlockIn(qint64 cacheRead) {
    return std::min(largestBlock, cacheRead & -cacheRead);
}

} // namespace

qint64 missedTokens(const LedgerRow &earlier, const LedgerRow &later, std::optional<qint64> alreadySent) {
    const qint64 sent = std::min(earlier.usage.prompt(), alreadySent.value_or(later.usage.prompt()));
    if (!later.usage.cacheReported || earlier.estimated || earlier.usage.prompt() < shortestCachedPrompt(earlier))
        return 0;
    const qint64 missed = sent - later.usage.cacheRead;
    // Some services report in small steps but cache at long intervals, and so leave a tail unread on most requests.
    const qint64 tail = alreadySent ? 0 : std::min(largestBlock, sent / 10);
    return missed >= std::max({templateSlack, tail, largestBlockIn(later.usage.cacheRead)}) ? missed : 0;
}

} // namespace coppice
