#pragma once

#include "context/budget.h"

namespace coppice {

// The first entry of the shortest tail that holds `tokens`, or one past the newest entry if that is none. It never
// parts a call from its result, nor a message from the notes before it. The tail is shorter if one more step would
// take it past 40 % of the window, but always holds what the model has yet to answer.
EntryId firstOfTail(const Context &context, const Budget &budget, qint64 tokens);

// The last entry of what the server has been sent and has answered in full.
EntryId lastSettled(const Context &context, const Budget &budget);

struct OpenRequest {
    Utf8 text; // its messages, with blank lines between them
    QList<EntryId> entries;
};

// The user's request, word for word, if the cut before `firstKept` falls inside the turn that answers it.
OpenRequest openRequestAt(const Context &context, EntryId firstKept);

} // namespace coppice
