#include "compaction/readiness.h"

#include <cmath>

namespace coppice {

bool warmsRewrites(const Circumstances &now) {
    return now.traits.reusesPrefixes && now.settings.timing != ContextSettings::Timing::Blocking;
}

bool isLastResort(const Preparation &next, const Circumstances &now) {
    return next.summary() && next.summary()->method == Compaction::Method::Extractive &&
           now.settings.summary != ContextSettings::Summary::Extractive;
}

bool isDue(const Preparation &next, const Circumstances &now, qint64 growth) {
    const qint64 size = next.present().tokens() + growth;
    if (isLastResort(next, now) || now.held)
        return size > now.budget.limit;
    if (now.settings.timing == ContextSettings::Timing::Late && size < now.budget.deadline)
        return false;
    return next.tailTokens() + growth >= tailToAwait(next.plan().summarises, size, now);
}

bool isTimeToWarm(const Preparation &next, const Circumstances &now) {
    if (next.isSummarising() || !warmsRewrites(now))
        return false;
    if (!now.traits.sharesCompute) // every warm-up is paid for, so there is one, just before it is needed
        return !next.warmer().hasFinishedOnce() && isDue(next, now, std::llround(now.pace.growth()));
    if (now.phase == Phase::Live)
        return false;
    if (now.traits.keepsTwoPrefixes)
        return true;
    // It evicts the live prefix, so there is no way back.
    return isDue(next, now) && (now.phase == Phase::Resting || next.warmer().hasBegun());
}

bool isWarmEnough(const Preparation &next, const Circumstances &now) {
    const Warmer &warmer = next.warmer();
    if (!warmsRewrites(now) || warmer.hasGivenUp())
        return true;
    return now.traits.sharesCompute ? warmer.hasCaughtUp(next.future()) : warmer.hasFinishedOnce();
}

Seconds timeWorthTaking(const Preparation &next, const Circumstances &now) {
    const Budget &budget = now.budget;
    const bool summarising = next.isSummarising();
    const qint64 toWarm = summarising ? next.tailTokens() : next.warmer().mark().debt(next.future());
    const Backlog backlog = backlogOf(next.tokensToWrite(), toWarm, now);
    if (!(summarising ? backlog.writesInGaps : backlog.warmsInGaps))
        return {};
    // The last of the warm-up is what the turn would have to read itself.
    if (!summarising && isDue(next, now)) {
        if (!now.speeds.known())
            return longestWaitForWarmUp;
        if (const Seconds slice = sliceFor(now.speeds); timeFor(toWarm, now.speeds.prefill) <= slice)
            return slice * 1.15;
    }
    const qint64 size = next.present().tokens();
    qint64 tokensLeft = budget.deadline - size;
    if (pausesHelp(now.pace, now.speeds))
        tokensLeft -= (budget.deadline - budget.threshold) / 2; // short waits that begin early go unnoticed
    else if (!summarising && isDue(next, now, budget.keptTail))
        tokensLeft = std::min(tokensLeft, budget.keptTail - next.tailTokens()); // a longer tail is only more to warm
    const bool nearlyFull = size > budget.deadline + (budget.limit - budget.deadline) / 3;
    return timeToTake(backlog, tokensLeft, nearlyFull, now.pace, now.speeds);
}

RewriteStatus::State progressOf(const Preparation &next, const Circumstances &now) {
    if (next.isSummarising())
        return RewriteStatus::State::Summarising;
    const Warmer &warmer = next.warmer();
    const bool atWork = warmer.isUnderWay() || (warmsRewrites(now) && backlogOf(0, 0, now).warmsInGaps);
    return atWork && !warmer.hasFinishedOnce() && !warmer.hasGivenUp() ? RewriteStatus::State::Warming
                                                                       : RewriteStatus::State::Ready;
}

} // namespace coppice
