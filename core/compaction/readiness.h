#pragma once

#include "compaction/context_status.h"
#include "compaction/preparation.h"

// When a rewrite that has been begun is warmed and applied, and how long a turn waits for it. These change nothing.
namespace coppice {

constexpr std::chrono::seconds longestWaitForWarmUp{90};

bool warmsRewrites(const Circumstances &now);

// Excerpts that stand in for a summary are kept back for as long as there is room.
bool isLastResort(const Preparation &next, const Circumstances &now);

// Whether the rewrite would be applied, once warm, when the context has grown by `growth`.
bool isDue(const Preparation &next, const Circumstances &now, qint64 growth = 0);

bool isTimeToWarm(const Preparation &next, const Circumstances &now);
bool isWarmEnough(const Preparation &next, const Circumstances &now);

// How long a turn that has room leaves the server to the rewrite.
Seconds timeWorthTaking(const Preparation &next, const Circumstances &now);

RewriteStatus::State progressOf(const Preparation &next, const Circumstances &now);

} // namespace coppice
