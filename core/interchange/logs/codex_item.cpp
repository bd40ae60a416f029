#include "interchange/logs/codex_item.h"

#include "interchange/logs/reader.h"

namespace coppice::logs {

Json codexItem(Json line) {
    return line["payload"].exists() ? line["payload"] : line;
}

bool isTypedInCodex(std::string_view text) {
    return !startsWithOneOf(text, {"<environment_context", "<user_instructions", "# AGENTS.md instructions",
                                   "<turn_aborted", "<user_shell_command", "<subagent_notification", "<skill>",
                                   "<user_action", "<recommended_plugins", "<image", "</image"});
}

QString toolNameOf(Json call) {
    return call["name"].isString() ? call["name"].string() : call["type"].string().chopped(qstrlen("_call"));
}

void fillCodexMessage(Json line, Body &body) {
    addContent(codexItem(line)["content"], body);
}

void fillCodexInstructions(Json line, Body &body) {
    const Json header = codexItem(line);
    addContent(header["base_instructions"].isObject() ? header["base_instructions"]["text"] : header["instructions"],
               body);
}

void fillCodexReasoning(Json line, Body &body) {
    const Json item = codexItem(line);
    if (const Utf8 text = textOf(blocksFrom(item["summary"]) + blocksFrom(item["content"])); !text.isEmpty())
        std::get<AssistantMessage>(body).blocks += Reasoning{.text = text, .isSigned = true};
}

void fillCodexCall(Json line, Body &body) {
    const Json item = codexItem(line);
    Utf8 arguments = item["arguments"].isString() ? item["arguments"].text() : item["arguments"].serialised();
    if (item["action"].isObject())
        arguments = item["action"].serialised();
    if (item["input"].isString())
        arguments = "{\"input\":" + item["input"].serialised() + '}';
    // The provider runs a search itself, so the log has no result to pair with it.
    std::get<AssistantMessage>(body).blocks +=
        item["call_id"].isString() ? Block(ToolCall{item["call_id"].string(), toolNameOf(item), arguments})
                                   : Block(Text{'[' + toolNameOf(item).toUtf8() + ' ' + arguments + ']'});
}

void fillCodexOutput(Json line, Body &body) {
    const Json output = codexItem(line)["output"];
    addContent(output.isObject() ? output["content"] : output, body);
}

void fillCodexCompaction(Json line, Body &body) {
    const Json compacted = codexItem(line);
    Utf8 &summary = std::get<Rewrite>(body).compaction->summary;
    const Utf8 written = compacted["message"].text();
    QByteArrayList kept;
    for (const Json item : compacted["replacement_history"])
        if (item["role"] != "developer" && !firstText(item["content"], isTypedInCodex).empty())
            if (const Utf8 text = textOf(blocksFrom(item["content"])); written.isEmpty() || !text.endsWith(written))
                kept += text;
    summary = written.isEmpty() ? "Codex kept its summary encrypted, so it cannot be read." : written;
    if (!kept.isEmpty())
        summary += "\n\nThese messages were kept beside it:\n\n" + kept.join("\n\n");
}

} // namespace coppice::logs
