#pragma once

#include "conversation.h"

// A terminal has nothing to click on, so it names the messages of the present path by their entries.
namespace coppice::cli {

// One line each. With a `count` of 0, a screenful.
Result<QString> latestMessagesText(qsizetype count, const Conversation &conversation);

// noEntry stands for the user's last message. Gives its line as it then stands.
Result<QString> pinMessage(EntryId entry, bool pinned, Conversation &conversation);

} // namespace coppice::cli
