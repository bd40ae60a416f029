#pragma once

#include "context/prompt.h"

namespace coppice {

// Makes every call be followed by its result, which servers insist on. A click, a crash or an import can leave a call
// open, which gets a fixed result with no entry, or a result without its call, which becomes the user's text.
QList<Message> paired(const QList<Message> &messages);

} // namespace coppice
