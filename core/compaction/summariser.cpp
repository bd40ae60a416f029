#include "compaction/summariser.h"

#include "compaction/appendix.h"
#include "compaction/condensing.h"
#include "compaction/extractive.h"
#include "compaction/summary_check.h"
#include "context/cuts.h"
#include "context/serialised.h"
#include "context/tokens.h"

namespace coppice {
namespace {

using Method = Compaction::Method;

Utf8 instructionFor(const QString &opening, const Budget &budget, const Utf8 &wishes) {
    const Utf8 format = promptText(u"summary-format.md"_s).replace("%1", QByteArray::number(budget.summaryWords));
    return promptText(opening) + ' ' + format + (wishes.isEmpty() ? Utf8() : "\n\nThe user adds: " + wishes);
}

SummaryBounds boundsOf(const SummaryOrder &order) {
    const Context &context = order.context;
    const auto toWeight = [&](qint64 tokens) { return tokens * 1000 / context.toTokens(1000); };
    const qint64 stays = context.fixedTokens() + order.budget.keptTail;
    return {.replaced = toWeight(context.tokensThrough(order.plan.firstKept - 1) - context.fixedTokens()),
            .room = toWeight(order.budget.mostAfterSummary - stays) - estimateTokens(order.appendix)};
}

// The last request and its reply, plus one instruction. Nothing else may differ, or the server reads it all again.
std::optional<Request> replayRequest(const Context &context, EntryId last, const Budget &budget,
                                     const Message &instruction) {
    const qint64 size = context.tokensThrough(last) + context.toTokensAtMost(estimateTokens(instruction));
    const qint64 room = budget.roomAfter(size, std::max(context.unconfirmedTokens(), size / 8));
    if (room < budget.leastSummaryRoom)
        return {};
    Request request{context.promptThrough(last), Purpose::Summary, std::min(room, longestSummaryReply)};
    QList<Message> &messages = request.prompt.messages;
    request.reusedMessages = messages.size() - (messages.last().role == Role::Assistant ? 1 : 0);
    request.estimatedTokens = size;
    messages += instruction;
    return request;
}

Result<Utf8> replay(const SummaryOrder &order, const Ask &ask) {
    const Message instruction{Role::User,
                              {Text{instructionFor(u"summarise-replay.md"_s, order.budget, order.instructions)}}};
    // If there is too little room, the tail that is kept anyway can be left off.
    for (const EntryId last : {order.plan.covered, order.plan.firstKept - 1})
        if (const auto request = replayRequest(order.context, last, order.budget, instruction))
            return checkedSummary(askWithinCap(*request, ask), boundsOf(order));
    return failure(ErrorCode::NoRoom, u"The window has no room for a summary beside the conversation."_s);
}

Result<Utf8> fromText(const SummaryOrder &order, const Ask &ask) {
    const Context &context = order.context;
    return condense({.context = context,
                     .budget = order.budget,
                     .model = order.cheaperModel,
                     .known = context.compaction() ? context.compaction()->summary : Utf8(),
                     .text = serialised(context.items(), order.plan.firstKept),
                     .instruction = instructionFor(u"summarise-text.md"_s, order.budget, order.instructions),
                     .accept = [&](const Reply &reply) { return checkedSummary(reply, boundsOf(order)); }},
                    ask);
}

// After these, a second request would only fail in the same way.
bool endsAsking(const Error &error) {
    return QList{ErrorCode::Cancelled, ErrorCode::Authentication, ErrorCode::Billing, ErrorCode::SpendingCap,
                 ErrorCode::Unreachable}
        .contains(error.code);
}

} // namespace

Summary writeSummary(const SummaryOrder &order, const Ask &ask) {
    const SummaryBounds bounds = boundsOf(order);
    const qint64 expected = order.budget.expectedSummary();
    Summary summary;
    if (order.first != Method::Extractive && bounds.room < expected / 2)
        summary.setbacks += {ErrorCode::NoRoom, u"The system prompt, the tools and the pinned messages are so large "
                                                u"that no summary can bring the context under 60 % of the window."_s};
    else
        for (Method method = order.first; method < Method::Extractive;
             method = method == Method::Replay ? Method::Serialised : Method::Extractive) {
            const auto text = method == Method::Replay ? replay(order, ask) : fromText(order, ask);
            if (text)
                return {*text, method, summary.setbacks};
            summary.setbacks += text.error();
            if (endsAsking(text.error()))
                break;
        }
    const qint64 weight = order.budget.summaryCap * 1000 / order.context.toTokensAtMost(1000);
    summary.text = extractiveSummary(order.context, order.plan.firstKept,
                                     std::min({weight / 2, bounds.replaced / 2, std::max(bounds.room, expected / 2)}));
    return summary;
}

std::optional<Request> replayedFrom(const Context &context, const Budget &budget, const Request &asked) {
    if (asked.reusedMessages == 0)
        return {};
    return replayRequest(context, lastSettled(context, budget), budget, asked.prompt.messages.last());
}

Utf8 writeBranchSummary(const Context &context, const Budget &budget, EntryId first, const Ask &ask) {
    QList<ContextItem> items = context.items();
    items.removeIf([&](const ContextItem &item) { return item.id() < first; });
    const EntryId end = std::numeric_limits<EntryId>::max();
    const Utf8 text = serialised(items, end);
    const bool compacted = context.compaction() && context.compaction()->firstKept > first;
    const Utf8 known = compacted ? context.compaction()->summary : Utf8();

    const auto accept = [&](const Reply &reply) { return checkedSummary(reply, {budget.window, budget.summaryCap}); };
    // A short branch is its own best summary, and the end of a long one is better than nothing.
    const Utf8 asItIs = tailOf(known + text, budget.expectedSummary() * 3);
    const Utf8 summary =
        asItIs.size() == known.size() + text.size()
            ? asItIs
            : condense({context, budget, {}, known, text, instructionFor(u"summarise-text.md"_s, budget, {}), accept},
                       ask)
                  .value_or(asItIs);
    Compaction files;
    addFiles(files, items, end);
    return (summary.trimmed() + "\n\n" + fileListsOf(files, budget.summaryWords * 4)).trimmed();
}

} // namespace coppice
