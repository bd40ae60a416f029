#include "context/pairing.h"

namespace coppice {
namespace {

Message closing(const ToolCall &call) {
    return {.role = Role::Tool,
            .blocks = {Text{"This call was interrupted, and has no result."}},
            .callId = call.id,
            .tool = call.tool,
            .isError = true};
}

Message asUserText(const Message &result) {
    const Block heading = Text{"The result of an earlier call of " + result.tool.toUtf8() + ':'};
    return {.role = Role::User, .blocks = Blocks{heading} + result.blocks, .entry = result.entry};
}

} // namespace

QList<Message> paired(const QList<Message> &messages) {
    QList<Message> whole;
    whole.reserve(messages.size());
    QList<ToolCall> open;
    QList<Message> strays;
    const auto closeRound = [&] {
        for (const ToolCall &call : std::as_const(open))
            whole += closing(call);
        open.clear();
        whole += std::exchange(strays, {});
    };
    for (const Message &message : messages) {
        if (message.role != Role::Tool) {
            closeRound();
            open = blocksOf<ToolCall>(message.blocks);
            whole += message;
        } else if (const auto call = std::ranges::find(open, message.callId, &ToolCall::id); call != open.end()) {
            open.erase(call);
            whole += message;
        } else {
            strays += asUserText(message);
        }
    }
    closeRound();
    return whole;
}

} // namespace coppice
