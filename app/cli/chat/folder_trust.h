#pragma once

#include "conversation.h"

namespace coppice::cli {

// If the session's folder has settings of its own that do not count yet, asks about them where someone is there to
// answer, and else warns.
Result<void> settleTrust(Conversation &conversation, bool mayAsk);

} // namespace coppice::cli
