#include "interchange/logs/claude_line.h"

namespace coppice::logs {
namespace {

bool isTypedText(std::string_view text) {
    return !startsWithOneOf(text, {"<command-name>", "<local-command-", "<system-reminder>", "<task-notification>",
                                   "<bash-", "<ide_", "<user-prompt-submit-hook>", "[Request interrupted"});
}

Json contentOfLine(Json line) {
    const Json message = line["message"];
    return message.exists() ? message["content"] : line["attachment"]["prompt"];
}

// One of the user's own slash commands, as it was typed.
Utf8 commandIn(Json content) {
    if (!content.view().starts_with("<command-message>"))
        return {};
    return (insideTag(content.text(), "command-name") + ' ' + insideTag(content.text(), "command-args")).trimmed();
}

void fillClaudeMessage(Json line, Body &body) {
    const Json content = contentOfLine(line);
    if (const Utf8 command = commandIn(content); !command.isEmpty() && std::holds_alternative<UserMessage>(body))
        body = UserMessage{{Text{command}}};
    else
        addContent(content, body);
}

void fillClaudeFailure(Json line, Body &body) {
    std::get<AssistantMessage>(body).error =
        Error{ErrorCode::ServerFault, QString::fromUtf8(textOf(blocksFrom(contentOfLine(line))))};
}

// What the model was shown besides the messages.
void fillClaudeAttachment(Json line, Body &body) {
    const Json attachment = line["attachment"];
    QByteArrayList parts;
    if (attachment["type"] == "file")
        parts << "Attached: " + attachment["filename"].text() << attachment["content"]["file"]["content"].text();
    for (const Json text : attachment["content"])
        parts += text.text();
    std::get<Note>(body).text = parts.join("\n\n");
}

Utf8 unifiedDiffOf(Json edit) {
    Utf8 hunks;
    for (const Json hunk : edit["structuredPatch"]) {
        const auto number = [&](std::string_view key) { return QByteArray::number(hunk.member(key).count()); };
        hunks += "@@ -" + number("oldStart") + ',' + number("oldLines") + " +" + number("newStart") + ',' +
                 number("newLines") + " @@\n";
        for (const Json line : hunk["lines"])
            hunks.append(line.bytes()).append('\n');
    }
    const Utf8 path = edit["filePath"].text();
    return hunks.isEmpty() ? hunks : "--- " + path + "\n+++ " + path + '\n' + hunks;
}

Usage claudeUsage(Json usage) {
    const qint64 written = usage["cache_creation_input_tokens"].count();
    const qint64 writtenLong = std::min(usage["cache_creation"]["ephemeral_1h_input_tokens"].count(), written);
    return {usage["input_tokens"].count(), usage["cache_read_input_tokens"].count(), written - writtenLong, writtenLong,
            usage["output_tokens"].count()};
}

Hash replyKeyOf(Json line, Json message) {
    if (const Hash id = idOf(message["id"]); id != Hash())
        return id;
    for (const Json id : {line["requestId"], line["uuid"]})
        if (!id.view().empty())
            return idOf(id);
    return Hash::of(line.serialised());
}

void describeUserLine(Json line, ClaudeLine &described) {
    const Json content = contentOfLine(line);
    bool saysMore = content.isString();
    bool hasAttachment = false;
    for (const Json block : content) {
        const Json type = block["type"];
        if (type == "tool_result")
            described.answers += {block["tool_use_id"].string(), block["is_error"].flag()};
        saysMore = saysMore || type != "tool_result";
        hasAttachment = hasAttachment || type == "image" || type == "document";
    }
    if (const Json agent = line["toolUseResult"]["agentId"]; agent.isString())
        described.agentMark = hashOf("agent", agent.bytes());
    if (!saysMore)
        return;

    const std::string_view typed = firstText(content, isTypedText);
    if (line["isCompactSummary"].flag())
        described.kind = ClaudeLine::Kind::Summary;
    else if (line["isMeta"].flag() || (typed.empty() && !hasAttachment))
        described.kind = ClaudeLine::Kind::Injected;
    else
        described.kind = ClaudeLine::Kind::Prompt;
    if (described.answers.isEmpty() && line["isSidechain"].flag())
        described.agentMark = hashOf("prompt", typed);
}

void describeReplyLine(Json line, ClaudeLine &described) {
    const Json message = line["message"];
    if (message["model"] == "<synthetic>") {
        if (line["isApiErrorMessage"].flag()) {
            described.kind = ClaudeLine::Kind::Failure;
            described.source.fill = fillClaudeFailure;
        }
        return;
    }
    described.kind = ClaudeLine::Kind::ReplyPart;
    described.reply = replyKeyOf(line, message);
    described.promptTokens = claudeUsage(message["usage"]).prompt();
    for (const Json block : message["content"])
        if (block["type"] == "tool_use")
            described.calls +=
                {block["id"].string(), block["name"].string(),
                 isOneOf(block["name"], {"Task", "Agent"}) ? hashOf("prompt", block["input"]["prompt"].bytes())
                                                           : Hash()};
}

} // namespace

ClaudeLine claudeLineOf(Json line, const LineSpan &span) {
    const Json type = line["type"];
    ClaudeLine described{.source = {span, fillClaudeMessage}};
    if (type == "progress")
        return described;
    described.time = line["timestamp"].time();
    if (type == "assistant") {
        describeReplyLine(line, described);
    } else if (type == "user" || line["attachment"]["type"] == "queued_command") {
        describeUserLine(line, described);
    } else if (isOneOf(line["attachment"]["type"], {"file", "hook_additional_context"})) {
        described.kind = ClaudeLine::Kind::Injected;
        described.source.fill = fillClaudeAttachment;
    } else if (line["subtype"] == "compact_boundary") {
        const Json facts = line["compactMetadata"];
        described.kind = ClaudeLine::Kind::Boundary;
        described.promptTokens = facts["preTokens"].count();
        described.tokensAfter = facts["postTokens"].count();
        described.firstKept = idOf(facts["preservedSegment"]["headUuid"]);
    }
    return described;
}

QList<LoggedRequest> claudeRequestsOf(Json line) {
    const Json message = line["message"];
    const Json usage = message["usage"];
    LoggedRequest request{.key = replyKeyOf(line, message),
                          .time = line["timestamp"].time(),
                          .service = u"anthropic"_s,
                          .model = message["model"].string(),
                          .usage = claudeUsage(usage)};
    if (usage["speed"] == "fast") // it has prices of its own
        request.model += u"-fast"_s;
    QList<LoggedRequest> requests{request};
    for (const Json iteration : usage["iterations"])
        if (iteration["type"] == "advisor_message")
            requests += {.key = hashOf(request.key, requests.size()),
                         .sharesContext = false,
                         .time = request.time,
                         .service = request.service,
                         .model = iteration["model"].string(),
                         .usage = claudeUsage(iteration)};
    return requests;
}

Utf8 typedInClaude(Json line) {
    const Utf8 command = commandIn(contentOfLine(line));
    return command.isEmpty() ? QByteArrayView(firstText(contentOfLine(line), isTypedText)).toByteArray() : command;
}

void fillClaudeResult(Json line, Body &body) {
    auto &result = std::get<ToolResult>(body);
    for (const Json block : contentOfLine(line))
        if (block["tool_use_id"].string() == result.callId)
            result.blocks += blocksFrom(block["content"]);
    result.diff = unifiedDiffOf(line["toolUseResult"]);
}

} // namespace coppice::logs
