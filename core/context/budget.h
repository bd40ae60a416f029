#pragma once

#include "context/context.h"
#include "settings/context_settings.h"

namespace coppice {

// The sizes that context work goes by, in tokens unless named otherwise. They are set for a window of 128k, and
// shrink with a smaller one.
struct Budget {
    qint64 window = 0;
    qint64 threshold = 0; // work on a rewrite begins
    qint64 deadline = 0;  // only the headroom is left, and a rewrite should be in hand
    qint64 limit = 0;     // the largest prompt that leaves room for a reply
    qint64 keptTail = 0;

    qint64 resultBytes = 0; // a longer tool result is spilled
    qint64 pruneAboveBytes = 0;
    qint64 pruneDownToBytes = 0;
    qint64 trimAboveBytes = 0;

    qint64 summaryWords = 0;
    qint64 summaryCap = 0; // the room that is set aside for writing one
    qint64 leastSummaryRoom = 0;
    qint64 mostAfterSummary = 0;

    static Budget of(const Model &model, const ContextSettings &settings);

    qint64 expectedSummary() const { return summaryWords * 3 / 2; }
    // What a reply can take of the window, allowing for an error in the unconfirmed part of the prompt's size.
    qint64 roomAfter(qint64 promptTokens, qint64 unconfirmedTokens) const;
    bool hasRoomFor(const Context &context) const;
};

} // namespace coppice
