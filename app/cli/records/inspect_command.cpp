#include "inspection_text.h"
#include "records.h"

#include "costs/break_wording.h"
#include "engine/prices_ahead.h"

#include <ranges>

namespace coppice::cli {
namespace {

void writeBreakOf(JsonWriter &json, const InspectedRequest &inspection, const CacheBreak &broke) {
    const LedgerRow &request = inspection.request;
    json.field("cause", nameOf(broke.cause)).field("where", broke.where).field("offset", broke.offset);
    json.field("tokens", broke.tokens)
        .field("dollars", RawJson{request.rates ? request.breakCost().toDecimal() : "null"});
    json.field("seconds", static_cast<double>(request.breakMs()) / 1000).field("advice", adviceFor(broke));
    if (inspection.difference) {
        const Difference::Excerpt excerpt = inspection.difference->excerpt();
        json.key("diff").object([&] {
            json.field("shared", excerpt.shared).field("before", excerpt.before).field("after", excerpt.after);
        });
    }
}

QByteArray inspectionAsJson(const InspectedRequest &inspection) {
    const LedgerRow &request = inspection.request;
    JsonWriter json;
    const auto writePart = [&](const InspectedPart &part) {
        json.field("name", part.name).field("tokens", part.tokens).field("hash", part.hash.toHex());
        json.field("bytes", part.text.size())
            .field("cached_tokens", part.cachedTokens)
            .field("form", nameOf(part.form));
        if (part.entry != noEntry)
            json.field("entry", QString::number(part.entry));
    };
    json.object([&] {
        json.field("entry", QString::number(request.node())).field("sent", inspection.sent);
        json.field("model", inspection.prompt.setup.model.id).field("tokens", request.usage.prompt());
        json.field("cached_tokens",
                   RawJson{request.usage.cacheReported ? QByteArray::number(request.usage.cacheRead) : "null"});
        json.field("dollars",
                   RawJson{request.basis() == LedgerRow::Basis::Unpriced ? "null" : request.cost().toDecimal()});
        writeObjects(json.key("system"), inspection.system, writePart);
        writeObjects(json.key("tools"), inspection.tools, writePart);
        writeObjects(json.key("messages"), inspection.messages, writePart);
        if (request.cacheBreak)
            json.key("break").object([&] { writeBreakOf(json, inspection, *request.cacheBreak); });
        else
            json.field("break", nullptr);
    });
    return json.bytes() + '\n';
}

EntryId newestReplyOf(const SessionRecord &record) {
    for (const Node &node : record.tree().nodes() | std::views::reverse)
        if (node.kind == Kind::Assistant)
            return node.id;
    return noEntry;
}

Result<InspectedRequest> chosenInspection(const SessionRecord &record, const QCommandLineParser &parser) {
    const bool next = parser.isSet(u"next"_s) || (!parser.isSet(u"entry"_s) && newestReplyOf(record) == noEntry);
    const Result<EntryId> entry = parser.isSet(u"entry"_s) ? idFrom(parser.value(u"entry"_s))
                                  : next                   ? record.info().leaf
                                                           : newestReplyOf(record);
    return entry.and_then([&](EntryId id) {
        if (!next)
            return inspectPast(record, id);
        return loadSettings(Home::fromEnvironment()).and_then([&](const Settings &settings) {
            return inspectNext(record, id, outlooksFor(record, settings));
        });
    });
}

void describeInspect(QCommandLineParser &parser) {
    parser.addPositionalArgument(u"ID"_s, u"The session."_s);
    parser.addOptions(
        {{u"entry"_s, u"The request that produced this entry (default: the newest)."_s, u"E"_s},
         {u"next"_s, u"The request that would go on from the entry (default: the leaf), and its price."_s},
         {u"body"_s, u"Print the exact body."_s}});
    addJsonOption(parser);
}

Result<void> runInspect(const QCommandLineParser &parser) {
    return openStore().and_then([&](const Store &store) {
        return sessionArgument(store, parser)
            .and_then([&](const SessionInfo &session) { return SessionRecord::read(store, session.id); })
            .and_then([&](const SessionRecord &record) { return chosenInspection(record, parser); })
            .map(parser.isSet(u"body"_s) ? bodyOf
                 : wantsJson(parser)     ? inspectionAsJson
                                         : inspectionAsText)
            .map(print);
    });
}

const Registration inspectCommand({u"inspect"_s, u"Show what a request holds, and why it missed the cache."_s,
                                   describeInspect, runInspect, Subcommand::Takes::Arguments});

} // namespace
} // namespace coppice::cli
