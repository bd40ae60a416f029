#pragma once

#include "context/budget.h"
#include "providers/request.h"

namespace coppice {

// What a summary must stay within, in estimated tokens.
struct SummaryBounds {
    qint64 replaced = 0;
    qint64 room = 0; // before the context would stay above 60 %
};

// The summary in `reply`, or why it cannot stand in for the conversation.
Result<Utf8> checkedSummary(const Reply &reply, const SummaryBounds &bounds);

// The headings of a summary, in order.
const QByteArrayList &summarySections();

} // namespace coppice
