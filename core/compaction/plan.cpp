#include "compaction/plan.h"

#include "context/cuts.h"
#include "context/shortening.h"

namespace coppice {
namespace {

Context contextAfter(Context context, const QList<Replacement> &replacements) {
    context.append({.body = Rewrite{replacements}});
    return context;
}

std::optional<Plan> summaryBefore(EntryId firstKept, const Context &context, const Budget &budget, qint64 leastFreed) {
    if (context.tokensFrom(noEntry) - context.tokensFrom(firstKept) < std::max<qint64>(leastFreed, 1))
        return {};
    return Plan{lastSettled(context, budget), firstKept, true};
}

std::optional<Plan> pruneBefore(EntryId firstKept, const Context &context, const Circumstances &now) {
    const auto prunes = now.settings.prune ? prunesBefore(context, firstKept, now.pins) : QList<Replacement>();
    if (prunes.isEmpty())
        return {};
    return Plan{prunes.last().entry, prunes.last().entry + 1, false, prunes};
}

// Pruning will do if, with a whole tail, it leaves the context within 30 % of the window. Beyond that, the markers and
// old messages crowd out recent work, and the next rewrite is due before there has been time to prepare it.
qint64 spareAfter(const Plan &prune, const Context &context, const Circumstances &now) {
    const qint64 tailToCome = std::max<qint64>(0, now.budget.keptTail - context.tokensFrom(prune.firstKept));
    const qint64 most = now.budget.threshold * 30 / 70;
    return most - contextAfter(context, prune.replacements).tokens() - tailToCome;
}

qint64 tokensReadAgain(const Plan &prune, const Context &context) {
    return contextAfter(context, prune.replacements).tokensFrom(prune.replacements.first().entry);
}

// Whether a prune far below the threshold saves twice what its cache break costs. The saving is counted over as many
// requests as the output took to gather, or until the threshold would bring a rewrite anyway.
bool pruneWillPay(const Plan &prune, const Context &context, const Circumstances &now) {
    if (!now.traits.reusesPrefixes)
        return true;
    // A local server charges in time: each token of a reply attends to the whole prompt.
    const Rates rates = now.prices ? now.prices->rates : Rates{.input = 1, .cacheRead = 0.1};
    const auto gathered = std::ranges::count_if(context.items(), [&](const ContextItem &item) {
        return item.kind == Kind::Assistant && item.id() > prune.replacements.first().entry;
    });
    const double untilThreshold =
        static_cast<double>(now.budget.threshold - context.tokens()) / std::max(now.pace.growth(), 1.0);
    const auto freed = static_cast<double>(context.tokens() - contextAfter(context, prune.replacements).tokens());
    const double saving = freed * rates.cacheRead * std::min(static_cast<double>(gathered), untilThreshold);
    const double price = static_cast<double>(tokensReadAgain(prune, context)) * std::max(rates.input, rates.cacheWrite);
    return saving >= 2 * price;
}

// The size that the context should not pass: the deadline, or a step in the price.
qint64 finishingSize(const Context &context, const Circumstances &now) {
    if (now.prices)
        for (const PriceTier &tier : now.prices->tiers)
            if (tier.above > context.fixedTokens() + 4 * now.budget.keptTail && tier.above < now.budget.deadline)
                return tier.above - now.budget.keptTail / 2;
    return now.budget.deadline;
}

// Where a rewrite begins that has all the time it needs.
qint64 latestStart(bool summarises, const Context &context, const Circumstances &now) {
    const Budget &budget = now.budget;
    const qint64 finish = finishingSize(context, now);
    // Where each request pays for all that it holds, in time or in money, the tail arrives before the threshold.
    const qint64 tail = tailToAwait(summarises, budget.threshold, now);
    const qint64 early = !now.traits.reusesPrefixes ? tail * 4 / 3 : now.prices ? tail : 0;
    return std::min(budget.threshold - early, finish < budget.deadline ? finish - budget.keptTail : finish);
}

qint64 startingSize(const Backlog &backlog, const Context &context, const Circumstances &now) {
    const qint64 latest = latestStart(backlog.toWrite > 0, context, now);
    // Pauses and steps vary a great deal, so the forecast gets a wide margin.
    const qint64 inTime = finishingSize(context, now) - 2 * growthDuring(backlog, now.pace, now.speeds);
    // An early start is worth most just before a pause, which would else go unused, and least if none ever comes.
    const bool resting = now.phase == Phase::Resting;
    const int forPrune = resting ? 53 : pausesHelp(now.pace, now.speeds) ? 61 : 66;
    const int forSummary = resting ? 42 : 55;
    const int seventieths = backlog.toWrite > 0 ? forSummary : forPrune;
    return std::clamp(inTime, std::min(latest, now.budget.threshold * seventieths / 70), latest);
}

std::optional<Plan> planNearThreshold(const Context &context, const Circumstances &now) {
    const Budget &budget = now.budget;
    const qint64 size = context.tokens();
    const qint64 summary = budget.expectedSummary();
    if (size < startingSize(backlogOf(summary, summary, now), context, now))
        return {};
    // The tail is what arrives from now on. It reaches back only if there is no room for that much to arrive.
    const qint64 reach = budget.keptTail - (budget.limit - size);
    const EntryId firstKept = firstOfTail(context, budget, reach);
    const auto prune = pruneBefore(firstKept, context, now);
    if (const qint64 spare = prune ? spareAfter(*prune, context, now) : -1; spare >= 0) {
        const Backlog backlog = backlogOf(0, tokensReadAgain(*prune, context), now);
        // If it waited until it no longer did, the summary in its place would begin late.
        const bool lastChance = spare < budget.keptTail / 6;
        return lastChance || size >= startingSize(backlog, context, now) ? prune : std::nullopt;
    }
    // An early start must not follow on the heels of the last rewrite.
    const bool early = size < latestStart(true, context, now);
    return summaryBefore(firstKept, context, budget, std::max(2 * summary, early ? budget.threshold * 3 / 7 : 0));
}

Error noRoom(const Context &context, const Budget &budget) {
    const QString window = u"the window of %1 tokens"_s.arg(budget.window);
    if (context.fixedTokens() >= context.tokens() - context.fixedTokens())
        return {ErrorCode::NoRoom,
                u"The system prompt (%1 tokens) and the tools (%2 tokens) leave too little of %3. Shorten the "
                u"instructions, turn tools off, or choose a model with a larger window."_s.arg(context.systemTokens())
                    .arg(context.toolTokens())
                    .arg(window)};
    const qint64 newest = context.tokensFrom(noEntry);
    return {ErrorCode::NoRoom,
            u"The summary with its pinned messages (%1 tokens) and the newest messages (%2 tokens) cannot be made to "
            u"fit %3. Unpin or leave out a message, or choose a model with a larger window."_s
                .arg(context.tokens() - context.fixedTokens() - newest)
                .arg(newest)
                .arg(window)};
}

} // namespace

Backlog backlogOf(qint64 toWrite, qint64 toWarm, const Circumstances &now) {
    const CacheTraits &traits = now.traits;
    const bool besideTurns = traits.overlapsRequests && (!traits.sharesCompute || now.overlapIsProven);
    const bool usesGaps = traits.sharesCompute && traits.reusesPrefixes;
    return {.toWrite = toWrite,
            .toWarm = toWarm,
            .writesBesideTurns = besideTurns,
            .writesInGaps = usesGaps && traits.resumesReplies && !besideTurns,
            .warmsInGaps = usesGaps && traits.keepsTwoPrefixes};
}

qint64 tailToAwait(bool summarises, qint64 size, const Circumstances &now) {
    const Budget &budget = now.budget;
    // Where pauses warm the tail for nothing, a summary that was begun early need not be applied early.
    if (summarises && size < budget.threshold && backlogOf(0, 0, now).warmsInGaps && pausesHelp(now.pace, now.speeds))
        return budget.keptTail * 3 / 2;
    if (!summarises || now.traits.reusesPrefixes)
        return budget.keptTail;
    // There is no cache to break, and the longest wait is that for the largest prompt. So cut sooner and less deep.
    // That takes more summaries, so it goes further where they are free.
    const qint64 tail = now.prices ? std::min(budget.keptTail * 5 / 3, budget.threshold / 3)
                                   : std::min(budget.keptTail * 9 / 4, budget.threshold * 2 / 5);
    return std::max(budget.keptTail, tail);
}

std::optional<Plan> planAhead(const Context &context, const Circumstances &now) {
    const Budget &budget = now.budget;
    if (prunableBytes(context) >= budget.pruneAboveBytes) {
        const EntryId firstKept = std::min(firstOfNewestOutput(context, budget.pruneDownToBytes),
                                           firstOfTail(context, budget, budget.keptTail));
        if (const auto prune = pruneBefore(firstKept, context, now); prune && pruneWillPay(*prune, context, now))
            return prune;
    }

    return planNearThreshold(context, now);
}

Result<Plan> planRoom(const Context &context, const Circumstances &now) {
    const Budget &budget = now.budget;
    const EntryId firstKept = firstOfTail(context, budget, budget.keptTail);
    const auto prune = pruneBefore(firstKept, context, now);
    if (prune && spareAfter(*prune, context, now) >= 0)
        return *prune;
    if (context.fixedTokens() >= std::max(budget.threshold, budget.mostAfterSummary))
        return failure(noRoom(context, budget));

    const auto trims = [&](qint64 excess) -> std::optional<Plan> {
        const auto replacements = trimsFrom(context, budget, firstKept, excess, now.pins);
        if (replacements.isEmpty())
            return {};
        return Plan{replacements.last().entry, replacements.last().entry + 1, false, replacements};
    };
    const qint64 afterSummary = context.fixedTokens() + budget.expectedSummary() + context.tokensFrom(firstKept);
    for (const std::optional<Plan> &plan : {trims(afterSummary > budget.limit ? afterSummary - budget.threshold : 0),
                                            summaryBefore(firstKept, context, budget, budget.expectedSummary()), prune,
                                            trims(context.tokens() - budget.threshold),
                                            summaryBefore(firstOfTail(context, budget, 0), context, budget, 0)})
        if (plan)
            return *plan;
    return failure(noRoom(context, budget));
}

Result<Plan> planOnDemand(const Context &context, const Budget &budget) {
    const qint64 history = context.tokensFrom(noEntry);
    // Someone who asks wants the context smaller, even if all of it would count as the tail.
    for (const qint64 tail : {std::min(budget.keptTail, history / 4), qint64{0}})
        if (const auto plan = summaryBefore(firstOfTail(context, budget, tail), context, budget, history / 4))
            return *plan;
    return failure(ErrorCode::BadInput, u"There is nothing to compact yet."_s);
}

} // namespace coppice
