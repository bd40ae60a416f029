#include "interchange/logs/reader.h"

#include "base/overloaded.h"

namespace coppice::logs {
namespace {

constexpr qsizetype mostProblemsOfAFile = 50;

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

Problems &Problems::add(qint64 line, const QString &message) {
    const auto known = std::ranges::find(m_list, message, &Problem::message);
    if (known != m_list.end())
        ++known->count;
    else if (m_list.size() < mostProblemsOfAFile)
        m_list += {m_path, line, message};
    else if (m_list.size() == mostProblemsOfAFile)
        m_list += {m_path, line, u"Skipped or mended more, for other reasons."_s};
    else
        ++m_list.last().count;
    return *this;
}

void Problems::addUnreadable(const LineReader::Line &line) {
    add(line.span.number, line.tooLong ? u"Skipped a line longer than %1 MiB."_s.arg(longestLine >> 20)
                                       : u"Skipped a line that is not a whole JSON object."_s);
}

void Problems::addUnknown(const LineSpan &line, Json type) {
    add(line.number, u"Skipped an entry of the unknown type \"%1\"."_s.arg(excerptOf(type.text(), 40)));
}

bool startsWithOneOf(std::string_view text, std::initializer_list<std::string_view> starts) {
    text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

Utf8 insideTag(const Utf8 &text, const QByteArray &tag) {
    const qsizetype open = text.indexOf('<' + tag + '>');
    const qsizetype start = open + tag.size() + 2;
    const qsizetype close = open < 0 ? -1 : text.indexOf("</" + tag + '>', start);
    return close < 0 ? Utf8() : text.mid(start, close - start);
}

QString titleFrom(QByteArrayView prompt) {
    return excerptOf(Utf8::fromRawData(prompt.data(), prompt.size()), 60);
}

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

Step injectedStep(qint64 time, const Source &source) {
    return {.time = time, .body = Note(), .sources = {source}};
}

Rewrite importedCompaction(qint64 tokensBefore, qint64 tokensAfter) {
    return {.compaction = Compaction{.method = Compaction::Method::Imported},
            .tokensBefore = tokensBefore,
            .tokensAfter = tokensAfter};
}

} // namespace coppice::logs
