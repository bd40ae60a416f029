#include "reports/requests/break_finder.h"

#include "context/tokens.h"
#include "costs/break_wording.h"
#include "costs/fingerprint.h"
#include "costs/missed_tokens.h"

#include <cmath>

namespace coppice {
namespace {

// What a rewrite between the two leaves did to `entry`, if it compacted or pruned.
Result<QString> rewriteOf(const SessionRecord &record, EntryId earlierLeaf, EntryId leaf, EntryId entry) {
    QList<EntryId> rewrites;
    for (const Node *node = record.tree().find(leaf); node && node->id > earlierLeaf;
         node = record.tree().find(node->parent)) {
        if (node->marks.testFlag(Node::Compacts))
            return byCompaction.toString();
        if (node->kind == Kind::Rewrite)
            rewrites += node->id;
    }
    return record.store().entries().load(record.info().id, rewrites).map([&](const QList<EntryPtr> &loaded) {
        for (const EntryPtr &rewrite : loaded)
            for (const Replacement &replacement : rewrite->as<Rewrite>()->replacements)
                if (replacement.entry == entry && replacement.reason == Replacement::Reason::Pruned)
                    return byPruning.toString();
        return QString();
    });
}

qint64 missedAfterChange(const LedgerRow &earlier, const LedgerRow &request, const Prompt &prompt) {
    const qint64 tokens = request.usage.prompt();
    const qint64 sent = std::llround(static_cast<double>(tokens) * shareThrough(prompt, earlier.leaf));
    const qint64 missed = missedTokens(earlier, request, sent);
    // How much of the prompt is new is an estimate, and its error must not pass for a break.
    return missed > (tokens - sent) / 4 || request.usage.cacheRead == 0 ? missed : 0;
}

} // namespace

Result<std::optional<CacheBreak>> findBreak(const Store &store, const LedgerRow &earlier, const LedgerRow &request,
                                            const Prompt &prompt, std::chrono::seconds lifetime) {
    if (missedTokens(earlier, request, request.usage.prompt()) == 0)
        return std::nullopt;
    const bool grew = Prefixes(prompt).contain(earlier.fingerprint);
    // Background work sends other prompts on purpose; what that costs is booked under its own purpose.
    if (!grew && request.account.purpose != Purpose::Turn)
        return std::nullopt;
    CacheBreak found{.cause = CacheBreak::Cause::Server,
                     .tokens = grew ? missedTokens(earlier, request) : missedAfterChange(earlier, request, prompt),
                     .earlierLeaf = earlier.leaf};
    if (found.tokens == 0)
        return std::nullopt;

    const auto record = SessionRecord::read(store, request.session);
    if (!record)
        return failure(record.error());
    const auto difference = grew ? std::nullopt : differenceFrom(*record, earlier.leaf, request.leaf, prompt);
    if (!difference)
        return failure(difference.error());
    const std::chrono::milliseconds idle(request.time - record->lastUseOf(earlier, request.time));
    if (const std::optional<Difference> &changed = *difference) {
        found.cause = changed->cause;
        found.where = changed->where;
        found.offset = changed->offset;
    } else if (lifetime.count() > 0 && idle > lifetime) {
        found.cause = CacheBreak::Cause::Expired;
        found.where = durationText(idle.count());
    }
    return found;
}

Result<std::optional<Difference>> differenceFrom(const SessionRecord &record, EntryId earlierLeaf, EntryId leaf,
                                                 const Prompt &prompt) {
    return record.contextAt(earlierLeaf).and_then([&](const Context &earlier) -> Result<std::optional<Difference>> {
        std::optional<Difference> found = firstDifference(earlier.prompt(), prompt);
        if (!found || found->cause != CacheBreak::Cause::History)
            return found;
        return rewriteOf(record, earlierLeaf, leaf, found->entry).map([&, named = *found](const QString &what) mutable {
            if (!what.isEmpty())
                named.where = what;
            return std::optional(named);
        });
    });
}

double shareThrough(const Prompt &prompt, EntryId leaf) {
    qint64 older = estimateTokens(Prompt{prompt.setup});
    qint64 newer = 0;
    for (const Message &message : prompt.messages)
        (message.entry <= leaf ? older : newer) += estimateTokens(message);
    return static_cast<double>(older) / static_cast<double>(older + newer);
}

} // namespace coppice
