#include "interchange/logs/content.h"

#include "base/overloaded.h"

namespace coppice::logs {
namespace {

Json either(Json first, Json second) {
    return first.exists() ? first : second;
}

Block imageFrom(Json block) {
    if (const QByteArrayView url = block["image_url"].bytes(); url.startsWith("data:")) {
        const qsizetype comma = url.indexOf(',') + 1;
        return Image{QString::fromUtf8(url.first(comma)).section(u':', 1).section(u';', 0, 0),
                     QByteArray::fromBase64(url.sliced(comma).toByteArray())};
    }
    const Json source = either(block["source"], block);
    if (source["data"].view().empty())
        return Text{"[An image that the log does not hold]"};
    return Image{either(source["media_type"], source["mimeType"]).string(),
                 QByteArray::fromBase64(source["data"].text())};
}

// It counts as signed whatever it holds, so that it is never sent after another prompt than the other tool's.
Reasoning reasoningFrom(Json block) {
    const Json signature = either(block["signature"], block["thinkingSignature"]);
    const Utf8 opaque = signature.view().empty() ? Utf8() : "{\"signature\":" + signature.serialised() + '}';
    return {block["thinking"].text(), {opaque}, true};
}

ToolCall callFrom(Json block) {
    // pi joins the id of a Responses item to the call's own.
    return {block["id"].string().section(u'|', 0, 0), block["name"].string(),
            either(block["input"], block["arguments"]).serialised()};
}

void joinParagraph(Utf8 &text, const Utf8 &more) {
    text += text.isEmpty() || more.isEmpty() ? more : "\n\n" + more;
}

} // namespace

Blocks blocksFrom(Json content) {
    Blocks blocks;
    if (!content.view().empty())
        blocks += Text{content.text()};
    for (const Json block : content) {
        const Json type = block["type"];
        if (isOneOf(type, {"image", "input_image"}))
            blocks += imageFrom(block);
        else if (isOneOf(type, {"tool_use", "toolCall"}))
            blocks += callFrom(block);
        else if (type == "thinking")
            blocks += reasoningFrom(block);
        else if (block["text"].isString() || type.view().ends_with("text"))
            blocks += Text{block["text"].text()};
        else if (type == "document")
            blocks += Text{"[A document was attached here]"};
        else if (!isOneOf(type, {"redacted_thinking", "tool_result"}))
            blocks += Text{block.serialised()};
    }
    blocks.removeIf([](const Block &block) {
        const auto *text = std::get_if<Text>(&block);
        return text && QByteArrayView(text->text).trimmed().isEmpty();
    });
    return blocks;
}

std::string_view firstText(Json content, bool (*wanted)(std::string_view text)) {
    if (content.isString() && wanted(content.view()))
        return content.view();
    for (const Json block : content)
        if (block["text"].isString() && wanted(block["text"].view()))
            return block["text"].view();
    return {};
}

void addContent(Json content, Body &body) {
    const Blocks blocks = blocksFrom(content);
    match(
        body, [&](Setup &setup) { setup.system += {u"imported"_s, textOf(blocks)}; },
        [&](Note &note) { joinParagraph(note.text, textOf(blocks)); },
        [&](BranchSummary &branch) { joinParagraph(branch.summary, textOf(blocks)); },
        [&](Rewrite &rewrite) {
            joinParagraph(rewrite.compaction ? rewrite.compaction->summary : rewrite.replacements.first().text,
                          textOf(blocks));
        },
        [&](auto &message) { message.blocks += blocks; });
}

} // namespace coppice::logs
