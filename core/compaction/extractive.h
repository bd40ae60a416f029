#pragma once

#include "context/context.h"

namespace coppice {

// A summary of what lies before `end` that needs no model: the requests, actions and errors, each with its locator,
// after the earlier summary. It stays within about `tokens`, by giving each line less and then dropping the oldest.
Utf8 extractiveSummary(const Context &context, EntryId end, qint64 tokens);

// `summary` less any line that was extracted from `entry`.
Utf8 extractWithout(EntryId entry, const Utf8 &summary);

} // namespace coppice
