#include "context/serialised.h"

namespace coppice {
namespace {

Utf8 cutDown(const Utf8 &text) {
    constexpr qsizetype most = 2000;
    return text.size() <= most ? text : headOf(text, most * 3 / 4) + "\n[…]\n" + tailOf(text, most / 4);
}

} // namespace

Utf8 serialised(const QList<ContextItem> &items, EntryId end) {
    Utf8 text;
    for (const ContextItem &item : items) {
        if (item.id() >= end)
            break;
        const Message &message = item.message;
        const Utf8 said = textOf(message.blocks);
        if (message.role == Role::Tool)
            text += (message.isError ? "[Tool error]\n" : "[Tool result]\n") + cutDown(said) + "\n\n";
        else if (!said.isEmpty())
            text += (message.role == Role::User ? "[User]\n" : "[Assistant]\n") + said + "\n\n";
        for (const ToolCall &call : blocksOf<ToolCall>(message.blocks))
            text += "[Assistant calls " + call.tool.toUtf8() + "]\n" + cutDown(call.arguments) + "\n\n";
    }
    return text;
}

} // namespace coppice
