#pragma once

#include "conversation.h"

namespace coppice::cli {

// Speaks one JSON object a line, on standard input and output, until the input ends.
Result<void> chatInJson(Conversation &conversation);

} // namespace coppice::cli
