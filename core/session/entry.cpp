#include "session/entry.h"

#include "base/overloaded.h"
#include "session/entry_fields.h"

namespace coppice {

QString nameOf(Kind kind) {
    return QString::fromLatin1(fields::namesOf(kind).at(static_cast<size_t>(kind)));
}

const Blocks &contentOf(const Entry &entry) {
    static const Blocks none;
    return match(entry.body, [](const auto &body) -> const Blocks & {
        if constexpr (requires { body.blocks; })
            return body.blocks;
        else
            return none;
    });
}

Utf8 plainTextOf(const Entry &entry) {
    return match(
        entry.body, [](const Setup &setup) { return setup.model.id.toUtf8(); },
        [](const UserMessage &message) { return textOf(message.blocks); },
        [](const AssistantMessage &message) {
            Utf8 text = textOf(message.blocks);
            for (const ToolCall &call : blocksOf<ToolCall>(message.blocks))
                text += (text.isEmpty() ? "" : "\n") + call.tool.toUtf8() + ' ' + call.arguments;
            return text.isEmpty() && message.error ? message.error->message.toUtf8() : text;
        },
        [](const ToolResult &result) { return textOf(result.blocks); }, [](const Note &note) { return note.text; },
        [](const Rewrite &rewrite) { return rewrite.compaction ? rewrite.compaction->summary : Utf8(); },
        [](const BranchSummary &branch) { return branch.summary; });
}

} // namespace coppice
