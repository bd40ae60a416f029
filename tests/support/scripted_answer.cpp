#include "support/scripted_answer.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace coppice::test {
namespace {

using Object = QJsonObject;

QStringList inPieces(Utf8 text, const Answer &answer) {
    QStringList pieces;
    while (!text.isEmpty()) {
        const Utf8 piece = headOf(text, std::max<qsizetype>(answer.pieceSize, 4));
        pieces += QString::fromUtf8(piece);
        text.remove(0, piece.size());
    }
    return pieces;
}

qint64 outputOf(const Answer &answer) {
    qint64 bytes = answer.text.size() + answer.reasoning.size();
    for (const ToolCall &call : answer.calls)
        bytes += call.arguments.size();
    return answer.outputTokens.value_or((bytes + 3) / 4);
}

QString reasonOf(const Answer &answer, const char *done, const char *tools, const char *cutOff) {
    if (!answer.finishReason.isEmpty())
        return answer.finishReason;
    if (answer.cutOff)
        return cutOff;
    return answer.calls.isEmpty() ? done : tools;
}

QByteArray typedFrame(const QByteArray &type, Object data = {}) {
    data["type"] = QString::fromUtf8(type);
    return eventFrame(data, type);
}

} // namespace

ScriptedReply chatReply(const Answer &answer) {
    QByteArrayList frames;
    const auto add = [&](const Object &delta, const QJsonValue &finish = {}) {
        frames += eventFrame({{"choices", QJsonArray{Object{{"delta", delta}, {"finish_reason", finish}}}}});
    };
    add({{"role", "assistant"}, {"content", ""}});
    for (const QString &piece : inPieces(answer.reasoning, answer))
        add({{"reasoning_content", piece}});
    for (const QString &piece : inPieces(answer.text, answer))
        add({{"content", piece}});
    for (int index = 0; const ToolCall &call : answer.calls) {
        const Object opening{{"index", index}, {"id", call.id}, {"function", Object{{"name", call.tool}}}};
        add({{"tool_calls", QJsonArray{opening}}});
        for (const QString &piece : inPieces(call.arguments, answer))
            add({{"tool_calls", QJsonArray{Object{{"index", index}, {"function", Object{{"arguments", piece}}}}}}});
        ++index;
    }
    add({}, reasonOf(answer, "stop", "tool_calls", "length"));
    if (answer.promptTokens) {
        Object usage{{"prompt_tokens", *answer.promptTokens}, {"completion_tokens", outputOf(answer)}};
        if (answer.cachedTokens)
            usage["prompt_tokens_details"] = Object{{"cached_tokens", *answer.cachedTokens}};
        frames += eventFrame({{"choices", QJsonArray{}}, {"usage", usage}});
    }
    return ScriptedReply::stream(frames << "data: [DONE]\n\n");
}

ScriptedReply messagesReply(const Answer &answer) {
    Object opening{{"role", "assistant"}};
    if (answer.promptTokens) {
        Object usage{{"input_tokens", *answer.promptTokens - answer.cachedTokens.value_or(0)}, {"output_tokens", 1}};
        if (answer.cachedTokens)
            usage["cache_read_input_tokens"] = *answer.cachedTokens;
        opening["usage"] = usage;
    }
    QByteArrayList frames{typedFrame("message_start", {{"message", opening}})};
    int index = 0;
    const auto addDelta = [&](const Object &delta) {
        frames += typedFrame("content_block_delta", {{"index", index}, {"delta", delta}});
    };
    const auto addBlock = [&](const Object &block, const char *type, const QString &key, const Utf8 &text) {
        frames += typedFrame("content_block_start", {{"index", index}, {"content_block", block}});
        for (const QString &piece : inPieces(text, answer))
            addDelta({{"type", type}, {key, piece}});
        if (key == u"thinking")
            addDelta({{"type", "signature_delta"}, {"signature", "scripted-signature"}});
        frames += typedFrame("content_block_stop", {{"index", index++}});
    };
    if (!answer.reasoning.isEmpty())
        addBlock({{"type", "thinking"}, {"thinking", ""}}, "thinking_delta", "thinking", answer.reasoning);
    if (!answer.text.isEmpty())
        addBlock({{"type", "text"}, {"text", ""}}, "text_delta", "text", answer.text);
    for (const ToolCall &call : answer.calls)
        addBlock({{"type", "tool_use"}, {"id", call.id}, {"name", call.tool}, {"input", Object{}}}, "input_json_delta",
                 "partial_json", call.arguments);
    Object closing{{"delta", Object{{"stop_reason", reasonOf(answer, "end_turn", "tool_use", "max_tokens")}}}};
    if (answer.promptTokens)
        closing["usage"] = Object{{"output_tokens", outputOf(answer)}};
    return ScriptedReply::stream(frames << typedFrame("message_delta", closing) << typedFrame("message_stop"));
}

ScriptedReply responsesReply(const Answer &answer) {
    QByteArrayList frames{typedFrame("response.created", {{"response", Object{{"status", "in_progress"}}}})};
    QJsonArray output;
    const auto addItem = [&](Object item, const QByteArray &deltaType, const Utf8 &text, const Object &whole) {
        const qsizetype index = output.size();
        frames += typedFrame("response.output_item.added", {{"output_index", index}, {"item", item}});
        for (const QString &piece : inPieces(text, answer))
            frames += typedFrame(deltaType, {{"output_index", index}, {"item_id", item.value("id")}, {"delta", piece}});
        for (const QString &key : whole.keys())
            item[key] = whole[key];
        frames += typedFrame("response.output_item.done", {{"output_index", index}, {"item", item}});
        output += item;
    };
    const auto parts = [](const char *type, const Utf8 &text) {
        return QJsonArray{Object{{"type", type}, {"text", QString::fromUtf8(text)}}};
    };
    if (!answer.reasoning.isEmpty())
        addItem({{"type", "reasoning"}, {"id", "rs_1"}}, "response.reasoning_summary_text.delta", answer.reasoning,
                {{"summary", parts("summary_text", answer.reasoning)}, {"encrypted_content", "scripted-signature"}});
    if (!answer.text.isEmpty())
        addItem({{"type", "message"}, {"id", "msg_1"}, {"role", "assistant"}}, "response.output_text.delta",
                answer.text, {{"content", parts("output_text", answer.text)}});
    for (const ToolCall &call : answer.calls)
        addItem({{"type", "function_call"}, {"id", "fc_" + call.id}, {"call_id", call.id}, {"name", call.tool}},
                "response.function_call_arguments.delta", call.arguments,
                {{"arguments", QString::fromUtf8(call.arguments)}, {"status", "completed"}});

    const QString status = reasonOf(answer, "completed", "completed", "incomplete");
    Object response{{"status", status}, {"output", output}};
    if (answer.cutOff)
        response["incomplete_details"] = Object{{"reason", "max_output_tokens"}};
    if (answer.promptTokens) {
        Object usage{{"input_tokens", *answer.promptTokens}, {"output_tokens", outputOf(answer)}};
        if (answer.cachedTokens)
            usage["input_tokens_details"] = Object{{"cached_tokens", *answer.cachedTokens}};
        response["usage"] = usage;
    }
    return ScriptedReply::stream(frames << typedFrame("response." + status.toUtf8(), {{"response", response}}));
}

ScriptedReply ollamaReply(const Answer &answer) {
    QByteArrayList lines;
    const auto add = [&](const Object &line) { lines += QJsonDocument(line).toJson(QJsonDocument::Compact) + '\n'; };
    for (const QString &piece : inPieces(answer.reasoning, answer))
        add({{"message", Object{{"thinking", piece}}}, {"done", false}});
    for (const QString &piece : inPieces(answer.text, answer))
        add({{"message", Object{{"content", piece}}}, {"done", false}});
    for (const ToolCall &call : answer.calls) {
        JsonWriter function;
        function.object([&] { function.field("name", call.tool).field("arguments", RawJson{call.arguments}); });
        lines += R"({"message":{"tool_calls":[{"id":")" + call.id.toUtf8() + R"(","function":)" + function.bytes() +
                 "}]},\"done\":false}\n";
    }
    Object last{{"done", true}, {"done_reason", reasonOf(answer, "stop", "stop", "length")}};
    if (answer.promptTokens) {
        last["prompt_eval_count"] = *answer.promptTokens;
        last["eval_count"] = outputOf(answer);
    }
    add(last);
    return ScriptedReply::stream(lines, "application/x-ndjson");
}

ScriptedReply modelList(const QStringList &ids, qint64 contextWindow) {
    QJsonArray data;
    for (const QString &id : ids)
        data += Object{{"id", id}, {"max_model_len", contextWindow}};
    return ScriptedReply::json({{"object", "list"}, {"data", data}});
}

} // namespace coppice::test
