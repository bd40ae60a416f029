#include "records.h"

#include "costs/break_wording.h"
#include "engine/prices_ahead.h"
#include "reports/report_sheet.h"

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

QStringList linesAbout(const InspectedRequest &inspection, const CacheBreak &broke) {
    const LedgerRow &request = inspection.request;
    QStringList lines{QString(), (inspection.sent ? u"Cache break: "_s : u"Will re-read: "_s) + headlineOf(broke),
                      priceText(broke.tokens, request.breakCost(), request.breakMs()),
                      placeSentence(broke, inspection.difference)};
    if (inspection.difference) {
        const Difference::Excerpt excerpt = inspection.difference->excerpt();
        lines += {u"  "_s + excerpt.shared, u"- "_s + excerpt.before, u"+ "_s + excerpt.after};
    }
    return lines << adviceFor(broke);
}

QByteArray inspectionAsText(const InspectedRequest &inspection) {
    const LedgerRow &request = inspection.request;
    QString text;
    for (const auto &[title, parts] : inspection.groups()) {
        Sheet sheet{.headings = {title, u"Fingerprint"_s, u"Form"_s, u"Bytes"_s, u"Tokens"_s, u"Cached"_s},
                    .textColumns = 3};
        for (const InspectedPart &part : parts)
            sheet.rows += {part.name,
                           QString::fromLatin1(part.hash.toHex().left(8)),
                           nameOf(part.form),
                           groupedCount(part.text.size()),
                           groupedCount(part.tokens),
                           request.usage.cacheReported ? groupedCount(part.cachedTokens) : u"?"_s};
        if (!parts.isEmpty())
            text += toPlainText(sheet) + u'\n';
    }
    QStringList lines{(request.produced != noEntry ? u"The request for entry %1, to %2"_s
                                                   : u"The next request after entry %1, to %2"_s)
                          .arg(QString::number(request.node()), inspection.prompt.setup.model.id),
                      usageSentence(request)};
    if (inspection.expiresAt > 0)
        lines += u"Cached until "_s + QDateTime::fromMSecsSinceEpoch(inspection.expiresAt).toString(u"HH:mm");
    if (request.cacheBreak)
        lines += linesAbout(inspection, *request.cacheBreak);
    for (const QString &line : std::as_const(lines))
        text += printable(line) + u'\n';
    return text.toUtf8();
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
                                   describeInspect, runInspect});

} // namespace
} // namespace coppice::cli
