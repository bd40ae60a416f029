#pragma once

#include "conversation.h"

namespace coppice::cli {

// Chats with a person until the input ends.
Result<void> chatInTerminal(Conversation &conversation);

// Sends one message, prints the answer, and fails if the turn does.
Result<void> chatOnce(Conversation &conversation, const Utf8 &text);

} // namespace coppice::cli
