#pragma once

#include "compaction/pace.h"
#include "context/budget.h"
#include "settings/prices.h"

#include <QSet>

// Which rung of the ladder to climb, and when. These are pure functions.
namespace coppice {

struct Plan {
    EntryId covered = noEntry;   // the plan holds for every path through this entry
    EntryId firstKept = noEntry; // entries from this id on stay, also those still to come
    bool summarises = false;
    QList<Replacement> replacements;
};

// Where a session's turn loop stands.
enum class Phase : quint8 { Resting, BetweenSteps, Waiting, Live };

struct Circumstances {
    Budget budget;
    CacheTraits traits;
    std::optional<Prices> prices;
    Pace pace;
    Speeds speeds;
    QSet<EntryId> pins;
    ContextSettings settings;
    Phase phase = Phase::Resting;
    bool overlapIsProven = false;
    bool provenTooLong = false; // the server has just refused the prompt
    bool held = false;          // the user undid the last rewrite
};

Backlog backlogOf(qint64 toWrite, qint64 toWarm, const Circumstances &now);

// How much must have arrived behind a rewrite before it is applied to a context of this `size`.
qint64 tailToAwait(bool summarises, qint64 size, const Circumstances &now);

// The rewrite to begin in the background, if it is time for one.
std::optional<Plan> planAhead(const Context &context, const Circumstances &now);

// The next step towards a prompt that fits; or why there is none.
Result<Plan> planRoom(const Context &context, const Circumstances &now);

// A compaction that the user or the model asked for.
Result<Plan> planOnDemand(const Context &context, const Budget &budget);

} // namespace coppice
