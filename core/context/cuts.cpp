#include "context/cuts.h"

#include <ranges>

namespace coppice {
namespace {

bool endsTurn(const ContextItem &item) {
    return item.kind == Kind::Assistant && blocksOf<ToolCall>(item.message.blocks).isEmpty();
}

bool canCutBefore(const QList<ContextItem> &items, qsizetype at) {
    if (at == items.size())
        return items.isEmpty() || endsTurn(items.last());
    return items[at].kind != Kind::ToolResult && (at == 0 || items[at - 1].kind != Kind::Note);
}

} // namespace

EntryId firstOfTail(const Context &context, const Budget &budget, qint64 tokens) {
    const QList<ContextItem> &items = context.items();
    if (items.isEmpty())
        return noEntry;
    const EntryId lastReply = context.lastReply();
    std::optional<EntryId> first;
    qint64 weight = 0;
    for (qsizetype at = items.size(); at >= 0; --at) {
        const bool atEnd = at == items.size();
        weight += atEnd ? 0 : items[at].weight;
        if (!canCutBefore(items, at) || (at > 0 && items[at - 1].id() > lastReply))
            continue;
        if (first && context.toTokens(weight) > std::max(budget.window * 2 / 5, tokens * 5 / 4))
            break;
        first = atEnd ? items.last().id() + 1 : items[at].id();
        if (context.toTokens(weight) >= tokens)
            break;
    }
    return first.value_or(items.first().id());
}

EntryId lastSettled(const Context &context, const Budget &budget) {
    const QList<ContextItem> &items = context.items();
    const auto open = std::ranges::lower_bound(items, firstOfTail(context, budget, 0), {}, &ContextItem::id);
    return open == items.begin() ? noEntry : std::prev(open)->id();
}

OpenRequest openRequestAt(const Context &context, EntryId firstKept) {
    const QList<ContextItem> &items = context.items();
    const auto kept = std::ranges::lower_bound(items, firstKept, {}, &ContextItem::id);
    if (kept != items.end() && kept->kind != Kind::Assistant)
        return {};
    // A turn's request is its first message, and any that steered it since.
    QByteArrayList requests;
    QList<EntryId> entries;
    bool reachedStart = false;
    for (auto item = std::make_reverse_iterator(kept); item != items.rend() && !reachedStart; ++item) {
        reachedStart = endsTurn(*item);
        if (item->kind == Kind::User) {
            requests.prepend(textOf(item->message.blocks));
            entries.prepend(item->id());
        }
    }
    if (const auto &earlier = context.compaction(); !reachedStart && earlier && !earlier->openRequest.isEmpty()) {
        requests.prepend(earlier->openRequest);
        entries = earlier->requestEntries + entries;
    }
    return {requests.join("\n\n"), entries};
}

} // namespace coppice
