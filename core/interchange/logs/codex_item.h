#pragma once

#include "interchange/logs/content.h"

// The text on one line of Codex.
namespace coppice::logs {

// What the line's envelope holds. The early format has none.
Json codexItem(Json line);
bool isTypedInCodex(std::string_view text);
QString toolNameOf(Json call);

// Each is a Source::Fill.
void fillCodexMessage(Json line, Body &body);
void fillCodexInstructions(Json line, Body &body);
void fillCodexReasoning(Json line, Body &body);
void fillCodexCall(Json line, Body &body);
void fillCodexOutput(Json line, Body &body);
void fillCodexCompaction(Json line, Body &body);

} // namespace coppice::logs
