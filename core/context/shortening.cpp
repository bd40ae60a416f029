#include "context/shortening.h"

#include "context/tokens.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <ranges>

namespace coppice {
namespace {

// A marker in place of a shorter result would free next to nothing.
constexpr qint64 leastPrunedBytes = 400;

qint64 textBytes(const ContextItem &item) {
    qint64 bytes = 0;
    for (const Text &text : blocksOf<Text>(item.message.blocks))
        bytes += text.text.size();
    return bytes;
}

qint64 bytesBesideText(const ContextItem &item) {
    qint64 bytes = 0;
    for (const Reasoning &reasoning : blocksOf<Reasoning>(item.message.blocks))
        bytes += reasoning.text.size();
    for (const ToolCall &call : blocksOf<ToolCall>(item.message.blocks))
        bytes += call.arguments.size();
    return bytes;
}

bool isWorthTrimming(const ContextItem &item, const Budget &budget) {
    return textBytes(item) + (item.replaced ? 0 : bytesBesideText(item)) > budget.trimAboveBytes;
}

bool isWorthPruning(const ContextItem &item) {
    return item.prunable && textBytes(item) >= leastPrunedBytes;
}

} // namespace

Utf8 abridged(const Utf8 &text, qint64 bytes, EntryId entry) {
    if (text.size() <= bytes)
        return text;
    const Utf8 head = headOf(text, bytes * 4 / 5);
    const Utf8 tail = tailOf(text, bytes / 5);
    const QString marker = u"\n[… %1 bytes left out; recall entry %2 has the whole text …]\n"_s;
    return head + marker.arg(text.size() - head.size() - tail.size()).arg(entry).toUtf8() + tail;
}

Utf8 abridgedArguments(const Utf8 &arguments, EntryId entry) {
    constexpr qint64 longestValue = 200;
    if (arguments.size() <= 2 * longestValue)
        return arguments;
    QJsonObject object = QJsonDocument::fromJson(arguments).object();
    for (QJsonValueRef value : object) {
        const Utf8 text = value.isString()
                              ? value.toString().toUtf8()
                              : QJsonDocument::fromVariant(value.toVariant()).toJson(QJsonDocument::Compact);
        if (text.size() > 2 * longestValue)
            value = QString::fromUtf8(abridged(text, longestValue, entry));
    }
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

QList<Utf8> spill(Blocks &blocks, qint64 bytes, EntryId entry) {
    QList<Text *> texts;
    for (Block &block : blocks)
        if (auto *text = std::get_if<Text>(&block))
            texts += text;
    // Shortest first, so that a question stays whole beside the document that it is about.
    std::ranges::stable_sort(texts, {}, [](const Text *text) { return text->text.size(); });

    QList<Utf8> wholes;
    qint64 left = bytes;
    for (qsizetype at = 0; at < texts.size(); ++at) {
        Text &text = *texts[at];
        const qint64 share = left / (texts.size() - at);
        if (text.text.size() > share) {
            wholes += text.text;
            text.spill = Spill{Hash::of(text.text), text.text.size()};
            text.text = abridged(text.text, share / 4, entry);
        }
        left -= std::min<qint64>(share, text.text.size());
    }
    return wholes;
}

qint64 pasteTokens(const Budget &budget, qint64 fixedTokens) {
    return std::max(budget.limit - fixedTokens - budget.summaryCap - budget.keptTail / 2, budget.keptTail);
}

qint64 pasteBytes(const Context &context, const Budget &budget, const Utf8 &text) {
    constexpr qint64 sample = 1000;
    const qint64 weight = pasteTokens(budget, context.fixedTokens()) * sample / context.toTokensAtMost(sample);
    return bytesWithin(text, weight);
}

qint64 prunableBytes(const Context &context) {
    qint64 bytes = 0;
    for (const ContextItem &item : context.items())
        bytes += isWorthPruning(item) ? textBytes(item) : 0;
    return bytes;
}

EntryId firstOfNewestOutput(const Context &context, qint64 bytes) {
    for (const ContextItem &item : context.items() | std::views::reverse) {
        bytes -= isWorthPruning(item) ? textBytes(item) : 0;
        if (bytes < 0)
            return item.id() + 1;
    }
    return noEntry;
}

QList<Replacement> prunesBefore(const Context &context, EntryId firstKept, const QSet<EntryId> &pins) {
    const auto newestFirst = context.items() | std::views::reverse;
    const auto newest = std::ranges::find(newestFirst, Kind::ToolResult, &ContextItem::kind);
    QList<Replacement> prunes;
    for (const ContextItem &item : context.items()) {
        if (item.id() < firstKept && isWorthPruning(item) && item.id() != newest->id() && !pins.contains(item.id()))
            prunes += {item.id(), Replacement::Reason::Pruned,
                       u"[Pruned: %1 bytes; recall entry %2]"_s.arg(textBytes(item)).arg(item.id()).toUtf8()};
    }
    return prunes;
}

QList<Replacement> trimsFrom(const Context &context, const Budget &budget, EntryId firstKept, qint64 excess,
                             const QSet<EntryId> &pins) {
    QList<Replacement> trims;
    for (const bool results : {true, false}) {
        for (const ContextItem &item : context.items()) {
            if (excess <= 0 || item.id() < firstKept || (item.kind == Kind::ToolResult) != results ||
                !isWorthTrimming(item, budget) || pins.contains(item.id()))
                continue;
            const Utf8 text = textOf(item.message.blocks);
            trims +=
                {item.id(), Replacement::Reason::Trimmed, abridged(text, budget.trimAboveBytes * 5 / 8, item.id())};
            const qint64 before = item.kind == Kind::Assistant ? item.weight : estimateTokens(text);
            const qint64 freed = before - estimateTokens(trims.last().text);
            excess -= item.id() < context.lastReply() ? context.toTokens(freed) : context.toTokensAtMost(freed);
        }
    }
    return trims;
}

Replacement leftOut(EntryId entry) {
    return {entry, Replacement::Reason::LeftOut, "[Left out by the user]"};
}

} // namespace coppice
