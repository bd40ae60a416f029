#pragma once

#include "context/context.h"

namespace coppice {

// The items before `end`, as text, with long tool results and arguments abridged.
Utf8 serialised(const QList<ContextItem> &items, EntryId end);

} // namespace coppice
