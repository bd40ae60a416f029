#pragma once

#include "reports/requests/session_record.h"

namespace coppice {

struct PastPrompt {
    Context context; // of its path, with the setup and the rewrite that it assumed
    Prompt prompt;
};

// Makes the prompt of a booked request again, from its path and its departure.
Result<PastPrompt> promptOf(const SessionRecord &record, const LedgerRow &request);

} // namespace coppice
