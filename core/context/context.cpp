#include "context/context.h"

#include "base/overloaded.h"
#include "context/pairing.h"
#include "context/shortening.h"
#include "context/tokens.h"

#include <QJsonDocument>

#include <cmath>
#include <ranges>

namespace coppice {
namespace {

Message userText(EntryId entry, const Utf8 &text) {
    return {.role = Role::User, .blocks = {Text{text}}, .entry = entry};
}

Utf8 tagged(const Utf8 &tag, const Utf8 &text) {
    return '<' + tag + ">\n" + text + "\n</" + tag + '>';
}

Utf8 wordingOf(const Note &note) {
    if (note.text.isEmpty())
        return note.topic.isEmpty() ? Utf8() : "<note>Withdrawn: " + note.topic.toUtf8() + "</note>";
    return "<note>" + note.text + "</note>";
}

Utf8 wordingOf(const Compaction &compaction) {
    return promptText(u"compacted.md"_s) + "\n\n" + tagged("earlier", compaction.summary) +
           (compaction.appendix.isEmpty() ? "" : "\n\n") + compaction.appendix;
}

bool isBlank(const Block &block) {
    const auto *text = std::get_if<Text>(&block);
    return text && QByteArrayView(text->text).trimmed().isEmpty();
}

bool isSigned(const Block &block) {
    const auto *reasoning = std::get_if<Reasoning>(&block);
    return reasoning && reasoning->isSigned;
}

// What can be sent again of a reply. Of one that was stopped, that is the text the user saw.
Blocks replayable(const AssistantMessage &reply) {
    Blocks blocks;
    for (const Block &block : reply.blocks) {
        const auto *text = std::get_if<Text>(&block);
        const auto *call = std::get_if<ToolCall>(&block);
        if (reply.outcome == Outcome::Stopped && text)
            blocks += Text{text->text};
        else if (reply.outcome == Outcome::Done && call && !hasValidArguments(*call))
            blocks += ToolCall{call->id, call->tool, "{}", call->opaque};
        else if (reply.outcome == Outcome::Done)
            blocks += block;
    }
    return blocks;
}

// Calls stay, since their results do, but what they carry goes with the text.
void replace(ContextItem &item, const Replacement &replacement) {
    const bool trims = replacement.reason == Replacement::Reason::Trimmed;
    for (Block &block : item.message.blocks)
        if (auto *call = std::get_if<ToolCall>(&block))
            call->arguments = trims ? abridgedArguments(call->arguments, item.id()) : "{}";
    item.message.blocks.removeIf([&](const Block &block) {
        return !std::holds_alternative<ToolCall>(block) && !(trims && std::holds_alternative<Image>(block));
    });
    item.message.blocks.prepend(Text{replacement.text});
    item.message.blocks.removeIf(isBlank);
    item.replaced = replacement.reason;
    item.prunable = item.prunable && trims;
}

} // namespace

bool hasValidArguments(const ToolCall &call) {
    return QJsonDocument::fromJson(call.arguments).isObject();
}

void Context::append(const Entry &entry) {
    const EntryId id = entry.id;
    match(
        entry.body, [&](const Setup &setup) { changeSetup(setup); },
        [&](const UserMessage &message) { add({{Role::User, message.blocks, id}, Kind::User}); },
        [&](const AssistantMessage &reply) { addReply(id, reply); },
        [&](const ToolResult &result) {
            add({.message = {Role::Tool, result.blocks, id, result.callId, result.tool,
                             result.outcome != Outcome::Done},
                 .kind = Kind::ToolResult,
                 .prunable = result.prunable && blocksOf<Image>(result.blocks).isEmpty()});
        },
        [&](const Note &note) {
            if (note.text.isEmpty())
                m_notes.remove(note.topic);
            else if (!note.topic.isEmpty())
                m_notes[note.topic] = note.text;
            add({userText(id, wordingOf(note)), Kind::Note});
        },
        [&](const Rewrite &change) { rewrite(id, change); },
        [&](const BranchSummary &branch) {
            add({userText(id, promptText(u"left-branch.md"_s) + "\n\n" + tagged("branch", branch.summary)),
                 Kind::BranchSummary});
        });
}

void Context::changeSetup(const Setup &setup) {
    if (setup.system != m_setup.system || setup.tools != m_setup.tools)
        dropSignedReasoning();
    if (setup.model.id != m_setup.model.id || setup.model.baseUrl != m_setup.model.baseUrl)
        m_density = 1;
    m_setup = setup;
    reweigh();
}

void Context::addReply(EntryId id, const AssistantMessage &reply) {
    if (reply.promptTokens > 0 && reply.outcome == Outcome::Done && m_weight > 0) {
        m_anchor = {reply.promptTokens, m_weight, true};
        m_density = std::clamp(static_cast<double>(reply.promptTokens) / static_cast<double>(m_weight), 0.5, 5.0);
    }
    add({{Role::Assistant, replayable(reply), id}, Kind::Assistant, reply.model});
}

void Context::rewrite(EntryId id, const Rewrite &rewrite) {
    m_lastRewrite = id;
    if (rewrite.compaction) {
        m_compaction = rewrite.compaction;
        m_summary = userText(id, wordingOf(*m_compaction));
        m_items.removeIf([&](const ContextItem &item) { return item.id() < m_compaction->firstKept; });
        m_notes.clear();
        for (const Note &note : std::as_const(m_compaction->notes))
            m_notes[note.topic] = note.text;
    }
    for (const Replacement &replacement : rewrite.replacements) {
        const auto item = std::ranges::lower_bound(m_items, replacement.entry, {}, &ContextItem::id);
        if (item != m_items.end() && item->id() == replacement.entry) {
            replace(*item, replacement);
            item->weight = weightOf(*item);
        }
    }
    dropSignedReasoning();
    reweigh();
    // The stored size stands for the counts that came before, which a projection need not have loaded.
    if (rewrite.tokensAfter > 0) {
        m_anchor = {rewrite.tokensAfter, m_weight};
        m_density = std::clamp(static_cast<double>(rewrite.tokensAfter) / static_cast<double>(m_weight), 0.5, 5.0);
    }
}

void Context::add(ContextItem item) {
    item.message.blocks.removeIf(isBlank);
    if (item.message.blocks.isEmpty() && item.kind != Kind::ToolResult)
        return;
    item.weight = weightOf(item);
    m_weight += item.weight;
    m_items += item;
}

// A signature covers all that came before it, so after any change the server would reject it for good.
void Context::dropSignedReasoning() {
    for (ContextItem &item : m_items) {
        if (std::ranges::any_of(std::as_const(item.message.blocks), isSigned)) {
            item.message.blocks.removeIf(isSigned);
            item.weight = weightOf(item);
        }
    }
}

void Context::reweigh() {
    m_systemWeight = estimateTokens(Prompt{{.system = m_setup.system}});
    m_toolsWeight = 0;
    for (const ToolSpec &tool : std::as_const(m_setup.tools))
        m_toolsWeight += estimateTokens(tool);
    m_weight = m_systemWeight + m_toolsWeight + (m_summary ? estimateTokens(*m_summary) : 0);
    for (const ContextItem &item : std::as_const(m_items))
        m_weight += item.weight;
    m_anchor = {toTokens(m_weight), m_weight};
}

qint64 Context::weightOf(const ContextItem &item) const {
    const auto message = shown(item);
    return message ? estimateTokens(*message) : 0;
}

// Another model's reasoning is hidden, not dropped, so that its author gets its own prefix back after a switch.
std::optional<Message> Context::shown(const ContextItem &item) const {
    if (item.kind != Kind::Assistant)
        return item.message;
    Message message = item.message;
    if (item.model != m_setup.model.id) {
        message.blocks.removeIf([](const Block &block) { return std::holds_alternative<Reasoning>(block); });
        for (Block &block : message.blocks)
            match(block, [](Image &) {}, [](auto &tagged) { tagged.opaque = {}; });
    }
    const bool says = std::ranges::any_of(std::as_const(message.blocks),
                                          [](const Block &block) { return !std::holds_alternative<Reasoning>(block); });
    return says ? std::optional(message) : std::nullopt;
}

EntryId Context::lastReply() const {
    for (const ContextItem &item : m_items | std::views::reverse)
        if (item.kind == Kind::Assistant)
            return item.id();
    return noEntry;
}

Prompt Context::prompt() const {
    return promptThrough(std::numeric_limits<EntryId>::max());
}

Prompt Context::promptThrough(EntryId last) const {
    QList<Message> messages;
    messages.reserve(m_items.size() + 1);
    if (m_summary)
        messages += *m_summary;
    for (const ContextItem &item : m_items) {
        if (item.id() > last)
            break;
        if (auto message = shown(item))
            messages += std::move(*message);
    }
    return {m_setup, paired(messages)};
}

qint64 Context::tokens() const {
    return m_anchor.tokens + toTokensAtMost(m_weight - m_anchor.weight);
}

qint64 Context::unconfirmedTokens() const {
    return tokens() - (m_anchor.confirmed ? m_anchor.tokens : 0);
}

qint64 Context::tokensFrom(EntryId first) const {
    qint64 weight = 0;
    for (const ContextItem &item : m_items | std::views::reverse) {
        if (item.id() < first)
            break;
        weight += item.weight;
    }
    const qint64 unseen = std::min(weight, m_weight - m_anchor.weight);
    return toTokens(weight - unseen) + toTokensAtMost(unseen);
}

qint64 Context::toTokens(qint64 weight) const {
    return std::llround(static_cast<double>(weight) * m_density);
}

} // namespace coppice
