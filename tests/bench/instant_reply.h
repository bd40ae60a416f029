#pragma once

#include "support/scripted_server.h"

namespace coppice::bench {

// Answers with `text`, under a summary's headings if that is what was asked for. All of the prompt counts as cached.
inline test::ScriptedReply instantReply(const test::ReceivedRequest &request, const Utf8 &text) {
    const Utf8 headings = "## Goal\nGo on.\n## Constraints\nNone.\n## Progress\nSome.\n## Key Decisions\nFew.\n"
                          "## Next Steps\nMore.\n## Critical Context\n";
    return test::chatReply({.text = request.body.contains("the summary alone") ? headings + text : text,
                            .promptTokens = request.body.size() / 4,
                            .cachedTokens = request.body.size() / 4});
}

} // namespace coppice::bench
