#include "inspection_text.h"
#include "records.h"

#include "costs/break_wording.h"
#include "engine/inspected_body.h"
#include "engine/prices_ahead.h"
#include "session/entry_fields.h"

#include <QDateTime>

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

void writeRequest(JsonWriter &json, const LedgerRow &request, qint64 tokens) {
    if (request.id != 0)
        json.field("request", QString::number(request.id))
            .field("time", QDateTime::fromMSecsSinceEpoch(request.time, Qt::UTC).toString(Qt::ISODate))
            .field("outcome", fields::namesOf(request.outcome).at(static_cast<size_t>(request.outcome)));
    json.field("entry", QString::number(request.node())).field("purpose", nameOf(request.account.purpose));
    json.field("tokens", tokens);
    json.field("cached_tokens",
               RawJson{request.usage.cacheReported ? QByteArray::number(request.usage.cacheRead) : "null"});
    json.field("dollars", RawJson{request.basis() == LedgerRow::Basis::Unpriced ? "null" : request.cost().toDecimal()});
}

QByteArray requestsAsJson(const QList<LedgerRow> &requests) {
    JsonWriter json;
    writeObjects(json, requests,
                 [&](const LedgerRow &request) { writeRequest(json, request, request.usage.prompt()); });
    return json.bytes() + '\n';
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
        writeRequest(json, request, inspection.tokens);
        json.field("sent", inspection.sent).field("model", inspection.prompt.setup.model.id);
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
    if (parser.isSet(u"request"_s))
        return idFrom(parser.value(u"request"_s)).and_then([&](RequestId id) { return inspectRequest(record, id); });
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
         {u"list"_s, u"List the session's requests, background work and failed attempts included."_s},
         {u"request"_s, u"The request with this id in the list."_s, u"R"_s},
         {u"body"_s, u"Print the exact body."_s}});
    addJsonOption(parser);
}

Result<QByteArray> chosenText(const SessionRecord &record, const QCommandLineParser &parser) {
    if (parser.isSet(u"list"_s))
        return wantsJson(parser) ? requestsAsJson(record.requests()) : requestsAsText(record.requests());
    return chosenInspection(record, parser)
        .map(parser.isSet(u"body"_s) ? bodyOf
             : wantsJson(parser)     ? inspectionAsJson
                                     : inspectionAsText);
}

Result<void> runInspect(const QCommandLineParser &parser) {
    const auto given = [&](const QStringList &options) {
        return std::ranges::any_of(options, [&](const QString &option) { return parser.isSet(option); });
    };
    if (given({u"request"_s}) && given({u"entry"_s, u"next"_s}))
        return failure(ErrorCode::Usage, u"--request names a request by itself. Leave out --entry and --next."_s);
    if (given({u"list"_s}) && given({u"request"_s, u"entry"_s, u"next"_s, u"body"_s}))
        return failure(ErrorCode::Usage, u"--list goes with no other option but --json."_s);
    return openStore().and_then([&](const Store &store) {
        return sessionArgument(store, parser)
            .and_then([&](const SessionInfo &session) { return SessionRecord::read(store, session.id); })
            .and_then([&](const SessionRecord &record) { return chosenText(record, parser); })
            .map(print);
    });
}

const Registration inspectCommand({u"inspect"_s, u"Show what a request holds, and why it missed the cache."_s,
                                   describeInspect, runInspect, Subcommand::Takes::Arguments});

} // namespace
} // namespace coppice::cli
