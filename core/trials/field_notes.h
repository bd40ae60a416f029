#pragma once

#include "base/text.h"

namespace coppice {

// Made-up survey notes of about `tokens`, the same for the same `seed`. They are dull, but a model can summarise them.
Utf8 fieldNotes(qint64 tokens, quint32 seed);

// A line that no cache has seen, to begin a prompt with.
Utf8 unseenLine();

} // namespace coppice
