#pragma once

#include "context/context.h"
#include "session/tree.h"

#include <functional>

namespace coppice {

// Fetches bodies, in the order asked.
using EntryLoader = std::function<Result<QList<EntryPtr>>(const QList<EntryId> &ids)>;

// The context at `leaf`. Of what lies before the newest compaction's first kept entry, it loads only the setup.
Result<Context> project(const Tree &tree, EntryId leaf, const EntryLoader &load);

} // namespace coppice
