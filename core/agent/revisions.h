#pragma once

#include "store/journal.h"

// The user's own changes to what the model sees. Each only appends or moves the leaf.
namespace coppice {

// Moves to where a new reply would be the sibling of the leaf, if the leaf is a reply.
Result<void> stepBackOverReply(Journal &journal);
Result<void> stepBackOverRewrite(Journal &journal, EntryId rewrite);
// Makes a sibling of the compaction, with another summary.
Result<void> editAppliedSummary(Journal &journal, EntryId rewrite, const Utf8 &summary);
Result<void> leaveOut(Journal &journal, EntryId entry);

} // namespace coppice
