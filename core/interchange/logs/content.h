#pragma once

#include "interchange/logs/json.h"
#include "session/entry.h"

namespace coppice::logs {

// Content that is a string, or blocks of text, images, reasoning and calls as any of the three tools spells them.
Blocks blocksFrom(Json content);
// The first text block of such content for which `wanted` holds.
std::string_view firstText(Json content, bool (*wanted)(std::string_view text));
// Adds such content to a body of any kind that holds blocks or text.
void addContent(Json content, Body &body);

} // namespace coppice::logs
