#pragma once

#include "conversation.h"
#include "terminal_view.h"

namespace coppice::cli {

// Carries out a line such as "/pin 12". False if the line is a message.
bool obeyCommand(Conversation &conversation, TerminalView &view, const QString &typed);

} // namespace coppice::cli
