#include "reports/requests/inspection.h"

#include "context/tokens.h"
#include "costs/fingerprint.h"
#include "costs/system_sections.h"
#include "reports/requests/break_finder.h"
#include "reports/requests/past_prompt.h"

#include <cmath>
#include <ranges>

namespace coppice {
namespace {

using Form = InspectedPart::Form;

Form formOf(const ContextItem &item) {
    if (item.replaced == Replacement::Reason::Pruned)
        return Form::Pruned;
    if (item.replaced)
        return item.replaced == Replacement::Reason::Trimmed ? Form::Trimmed : Form::LeftOut;
    const bool spilled = std::ranges::any_of(item.message.blocks, [](const Block &block) {
        const auto *text = std::get_if<Text>(&block);
        return text && text->spill;
    });
    return spilled ? Form::Spilled : Form::Whole;
}

void listParts(InspectedRequest &inspection, const Context &context) {
    const Setup &setup = inspection.prompt.setup;
    const Utf8 system = setup.systemText();
    for (const SystemSection &section : systemSectionsOf(setup)) {
        const Utf8 text = system.sliced(section.offset, section.bytes);
        inspection.system +=
            {.name = section.name, .text = text, .hash = Hash::of(text), .tokens = estimateTokens(text)};
    }
    for (const ToolSpec &tool : setup.tools)
        inspection.tools +=
            {.name = tool.name, .text = bytesOf(tool), .hash = hashOf(tool), .tokens = estimateTokens(tool)};

    const QList<ContextItem> &items = context.items();
    const QList<Message> summary = context.promptThrough(noEntry).messages;
    for (const Message &message : std::as_const(inspection.prompt.messages)) {
        InspectedPart part{nameOf(message), bytesOf(message), hashOf(message), message.entry};
        const auto item = std::ranges::lower_bound(items, message.entry, {}, &ContextItem::id);
        const bool isItem = item != items.end() && item->id() == message.entry && item->message.role == message.role;
        part.tokens = isItem ? item->weight : estimateTokens(message);
        if (summary.contains(message)) {
            part.name = message.entry == noEntry ? u"prepared summary"_s : u"entry %1 (summary)"_s.arg(message.entry);
            part.form = Form::Summary;
        } else if (isItem) {
            part.form = formOf(*item);
        }
        inspection.messages += std::move(part);
    }
}

// Scales the estimates so that they add up to the request's own count, of which the cache held the start.
void shareOutTokens(InspectedRequest &inspection, const Context &context) {
    const bool toolsFirst = toolsComeFirst(inspection.prompt.setup);
    const std::array groups{toolsFirst ? &inspection.tools : &inspection.system,
                            toolsFirst ? &inspection.system : &inspection.tools, &inspection.messages};
    qint64 whole = 0;
    for (const QList<InspectedPart> *group : groups)
        for (const InspectedPart &part : *group)
            whole += part.tokens;

    const Usage &usage = inspection.request.usage;
    inspection.tokens = usage.prompt() > 0 ? usage.prompt() : context.toTokens(whole);
    const double scale = static_cast<double>(inspection.tokens) / static_cast<double>(std::max<qint64>(whole, 1));
    qint64 weight = 0;
    qint64 start = 0;
    for (QList<InspectedPart> *group : groups) {
        for (InspectedPart &part : *group) {
            weight += part.tokens;
            part.tokens = std::llround(static_cast<double>(weight) * scale) - start;
            part.cachedTokens = std::clamp<qint64>(usage.cacheRead - start, 0, part.tokens);
            start += part.tokens;
        }
    }
}

Result<InspectedRequest> completed(InspectedRequest inspection, const SessionRecord &record, const Context &context) {
    listParts(inspection, context);
    shareOutTokens(inspection, context);

    const std::optional<CacheBreak> &broke = inspection.request.cacheBreak;
    if (!broke || broke->cause > CacheBreak::Cause::Settings || !record.tree().find(broke->earlierLeaf))
        return inspection;
    return differenceFrom(record, broke->earlierLeaf, inspection.request.leaf, inspection.prompt)
        .map([&](const std::optional<Difference> &difference) {
            inspection.difference = difference;
            return inspection;
        });
}

Result<InspectedRequest> inspectBooked(const SessionRecord &record, const LedgerRow &request) {
    return promptOf(record, request).and_then([&](const PastPrompt &past) {
        return completed({.request = request, .sent = true, .prompt = past.prompt}, record, past.context);
    });
}

} // namespace

QList<std::pair<QString, QList<InspectedPart>>> InspectedRequest::groups() const {
    QList<std::pair<QString, QList<InspectedPart>>> all{
        {u"System prompt"_s, system}, {u"Tools"_s, tools}, {u"Messages"_s, messages}};
    if (toolsComeFirst(prompt.setup))
        all.swapItemsAt(0, 1);
    return all;
}

Result<InspectedRequest> inspectPast(const SessionRecord &record, EntryId entry) {
    const Node *reply = record.tree().find(entry);
    if (!reply)
        return failure(ErrorCode::NotFound, u"Session %1 has no entry %2."_s.arg(record.info().id).arg(entry));
    while (reply && reply->kind != Kind::Assistant)
        reply = record.tree().find(reply->parent);
    if (!reply || reply->parent == noEntry)
        return failure(ErrorCode::NotFound, u"No request was made up to entry %1."_s.arg(entry));

    const auto newestFirst = record.requests() | std::views::reverse;
    if (const auto row = std::ranges::find(newestFirst, reply->id, &LedgerRow::produced); row != newestFirst.end()) {
        LedgerRow request = *row;
        request.leaf = record.tree().find(row->leaf) ? row->leaf : reply->parent;
        return inspectBooked(record, request);
    }
    return record.contextAt(reply->parent).and_then([&](const Context &context) {
        const LedgerRow guess{.session = record.info().id,
                              .leaf = reply->parent,
                              .produced = reply->id,
                              .usage = {.uncachedInput = context.tokens()}};
        return completed({.request = guess, .prompt = context.prompt()}, record, context);
    });
}

Result<InspectedRequest> inspectRequest(const SessionRecord &record, RequestId id) {
    const auto row = std::ranges::find(record.requests(), id, &LedgerRow::id);
    if (row == record.requests().end())
        return failure(ErrorCode::NotFound, u"Session %1 has no request %2."_s.arg(record.info().id).arg(id));
    return inspectBooked(record, *row);
}

Result<InspectedRequest> inspectNext(const SessionRecord &record, EntryId leaf, const OutlookLookup &outlookFor) {
    return record.contextAt(leaf).and_then([&](const Context &context) {
        return forecastOf(record, leaf, context, outlookFor(context.setup())).and_then([&](const Forecast &forecast) {
            return completed({.request = forecast.request, .expiresAt = forecast.expiresAt, .prompt = context.prompt()},
                             record, context);
        });
    });
}

QString nameOf(Form form) {
    static const std::array names{u"whole"_s, u"spilled"_s, u"pruned"_s, u"trimmed"_s, u"left_out"_s, u"summary"_s};
    return names.at(static_cast<size_t>(form));
}

} // namespace coppice
