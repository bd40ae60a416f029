#include "records.h"

#include "reports/sheet.h"

namespace coppice::cli {
namespace {

QByteArray hitsAsJson(const QList<SearchHit> &hits) {
    JsonWriter json;
    writeObjects(json, hits, [&](const SearchHit &hit) {
        json.field("session", QString::number(hit.session)).field("entry", QString::number(hit.entry));
        json.field("kind", nameOf(hit.kind)).field("title", hit.title).field("excerpt", hit.excerpt);
    });
    return json.bytes() + '\n';
}

QByteArray hitsAsText(const QList<SearchHit> &hits) {
    QString text;
    SessionId shown = 0;
    for (const SearchHit &hit : hits) {
        if (std::exchange(shown, hit.session) != hit.session)
            text += u"Session %1: %2\n"_s.arg(QString::number(hit.session), printable(hit.title));
        text += u"  %1 %2: %3\n"_s.arg(QString::number(hit.entry), nameOf(hit.kind), hit.excerpt);
    }
    return hits.isEmpty() ? "No matches.\n" : text.toUtf8();
}

void describeSearch(QCommandLineParser &parser) {
    parser.addPositionalArgument(u"TEXT"_s, u"Words that must all occur. Put a phrase in double quotes."_s);
    parser.addOption({u"session"_s, u"Search this session only."_s, u"ID"_s});
    parser.addOption({u"limit"_s, u"Show at most N hits (default: 50)."_s, u"N"_s, u"50"_s});
    addJsonOption(parser);
}

Result<void> runSearch(const QCommandLineParser &parser) {
    SearchQuery query{.text = parser.positionalArguments().join(u' '), .limit = parser.value(u"limit"_s).toLongLong()};
    if (query.text.trimmed().isEmpty())
        return failure(ErrorCode::Usage, u"Give the text to search for."_s);
    if (query.limit <= 0)
        return failure(ErrorCode::Usage, u"--limit takes a number above 0."_s);
    const Result<Store> store = openStore();
    if (!store)
        return failure(store.error());
    if (parser.isSet(u"session"_s)) {
        const auto session =
            idFrom(parser.value(u"session"_s)).and_then([&](SessionId id) { return store->sessions().find(id); });
        if (!session)
            return failure(session.error());
        query.session = session->id;
    }
    return store->search().find(query).map(wantsJson(parser) ? hitsAsJson : hitsAsText).map(print);
}

const Registration searchCommand({u"search"_s, u"Search every branch of every session."_s, describeSearch, runSearch,
                                  Subcommand::Takes::Arguments});

} // namespace
} // namespace coppice::cli
