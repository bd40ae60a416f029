#pragma once

#include "session/entry.h"

#include <QHash>

namespace coppice::test {

// A session that is written in memory, and stored in one go by storeDraft() of support/stored_draft.h.
struct SessionDraft {
    explicit SessionDraft(const Model &model);

    // Each appends below the leaf, and becomes the leaf. Move the leaf to branch.
    EntryId add(Body body);
    EntryId ask(const Utf8 &text) { return add(UserMessage{{Text{text}}}); }
    EntryId reply(const Utf8 &text) { return add(AssistantMessage{.blocks = {Text{text}}, .model = modelId}); }
    // A reply that calls `result.tool`, and the result.
    EntryId call(const Utf8 &arguments, ToolResult result);
    EntryId spill(const Utf8 &command, const Utf8 &output);
    EntryId compact(const Utf8 &summary, EntryId firstKept);
    EntryId prune(EntryId result);
    // "Question N" and "Answer N", with N counting from `first`.
    EntryId chat(int turns, int first = 1);

    QString modelId;
    QList<Entry> entries;
    QHash<EntryId, Utf8> spilled;
    EntryId leaf = noEntry;
};

// Prose, lists, code and tables, in about the mix that a coding model writes.
Utf8 sampleMarkdown(qsizetype bytes, quint32 seed);

// A coding session with tool calls, prunes and compactions. Most of its entries lie on the path to its leaf.
SessionDraft longSession(const Model &model, qsizetype entries, int branches, quint32 seed);

} // namespace coppice::test
