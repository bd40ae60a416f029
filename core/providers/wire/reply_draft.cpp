#include "providers/wire/reply_draft.h"

namespace coppice {

qsizetype ReplyDraft::open(Block block) {
    if (const ToolCall *call = std::get_if<ToolCall>(&block); call && !call->tool.isEmpty())
        deltas += Delta{Delta::Kind::ToolCall, call->tool.toUtf8() + ' '};
    blocks += std::move(block);
    return blocks.size() - 1;
}

void ReplyDraft::append(qsizetype index, const QString &piece) {
    if (piece.isEmpty())
        return;
    const Utf8 bytes = piece.toUtf8();
    const auto add = [&](Utf8 &text, Delta::Kind kind) {
        text += bytes;
        if (!deltas.isEmpty() && deltas.constLast().kind == kind)
            deltas.last().text += bytes;
        else
            deltas += Delta{kind, bytes};
    };
    if (Text *text = as<Text>(index))
        add(text->text, Delta::Kind::Text);
    else if (auto *reasoning = as<Reasoning>(index))
        add(reasoning->text, Delta::Kind::Reasoning);
    else if (auto *call = as<ToolCall>(index))
        add(call->arguments, Delta::Kind::ToolCall);
}

qint64 tokenCount(const QJsonValue &value) {
    const qint64 count = value.toInteger();
    return count > 0 && count < 1'000'000'000 ? count : 0;
}

} // namespace coppice
