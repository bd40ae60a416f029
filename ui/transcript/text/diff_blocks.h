#pragma once

#include "ui/transcript/text/text_block.h"

namespace coppice {

// Colours a unified diff, and marks what changed within a line.
TextBlocks diffBlocks(const Utf8 &diff);

struct DiffSize {
    int added = 0;
    int removed = 0;
};
DiffSize sizeOfDiff(const Utf8 &diff);

} // namespace coppice
