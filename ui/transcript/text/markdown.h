#pragma once

#include "ui/transcript/text/text_block.h"

namespace coppice {

// GitHub's Markdown as a flat list of blocks. HTML stays text, an image becomes a link, TeX keeps its source, and a
// line break is kept, as in any chat.
TextBlocks markdownBlocks(const Utf8 &markdown);

} // namespace coppice
