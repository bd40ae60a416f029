#include "agent/recall.h"

namespace coppice {
namespace {

// The entries of the path that the model may read, from `first` on.
Result<QSet<EntryId>> recallable(const Journal &journal, EntryId first) {
    QSet<EntryId> entries;
    QList<EntryId> rewrites;
    const Tree &tree = journal.tree();
    for (const Node *node = tree.find(journal.leaf()); node && node->id >= first; node = tree.find(node->parent)) {
        if (node->kind == Kind::Rewrite)
            rewrites += node->id;
        if (node->kind != Kind::Setup)
            entries += node->id;
    }
    return journal.store().entries().load(journal.session(), rewrites).map([&](const QList<EntryPtr> &loaded) {
        for (const EntryPtr &rewrite : loaded)
            for (const Replacement &replacement : rewrite->as<Rewrite>()->replacements)
                if (replacement.reason == Replacement::Reason::LeftOut)
                    entries.remove(replacement.entry);
        return entries;
    });
}

Result<Utf8> pageOf(const Utf8 &text, EntryId id, qint64 page, qint64 pageBytes) {
    const qint64 pages = std::max<qint64>(1, (text.size() + pageBytes - 1) / pageBytes);
    if (page < 1 || page > pages)
        return failure(ErrorCode::BadToolCall, u"Entry %1 has pages 1 to %2."_s.arg(id).arg(pages));
    const qsizetype start = headOf(text, (page - 1) * pageBytes).size();
    const Utf8 shown = headOf(text, page * pageBytes).mid(start);
    return pages == 1 ? shown : shown + u"\n[Page %1 of %2 of entry %3]"_s.arg(page).arg(pages).arg(id).toUtf8();
}

// Those that have left the context come first, since the model can see the others.
Result<QList<SearchHit>> hitsOnPath(const Journal &journal, const QString &query) {
    constexpr qsizetype mostOnAnyBranch = 400;
    return journal.store()
        .search()
        .find({query, journal.session(), mostOnAnyBranch})
        .and_then([&](QList<SearchHit> hits) {
            const EntryId first = hits.isEmpty() ? journal.leaf() : std::ranges::min(hits, {}, &SearchHit::entry).entry;
            return recallable(journal, first).map([&](const QSet<EntryId> &entries) {
                const Context &context = journal.context();
                // The leaf's own call holds the query.
                hits.removeIf([&](const SearchHit &hit) {
                    return hit.entry == context.lastReply() || !entries.contains(hit.entry);
                });
                std::stable_partition(hits.begin(), hits.end(), [&](const SearchHit &hit) {
                    const auto item = std::ranges::find(context.items(), hit.entry, &ContextItem::id);
                    return item == context.items().end() || item->replaced;
                });
                return hits;
            });
        });
}

Result<Utf8> search(const Journal &journal, const QString &query, qint64 page, qint64 pageBytes) {
    const qint64 hitsAPage = std::clamp<qint64>(pageBytes / 400, 1, 12);
    const auto hits = hitsOnPath(journal, query);
    if (!hits)
        return failure(hits.error());
    if (hits->isEmpty())
        return "Nothing was found that has all of those words.";
    const qint64 pages = (hits->size() + hitsAPage - 1) / hitsAPage;
    if (page < 1 || page > pages)
        return failure(ErrorCode::BadToolCall, u"The hits have pages 1 to %1."_s.arg(pages));
    QByteArrayList lines;
    for (const SearchHit &hit : hits->mid((page - 1) * hitsAPage, hitsAPage)) {
        const auto text = journal.wholeText(hit.entry);
        if (!text)
            return text;
        const qsizetype at = text->indexOf(hit.excerpt.mid(hit.matchStart, hit.matchLength).toUtf8());
        lines += u"entry %1, page %2 (%3): %4"_s.arg(hit.entry)
                     .arg(std::max<qsizetype>(at, 0) / pageBytes + 1)
                     .arg(nameOf(hit.kind), hit.excerpt)
                     .toUtf8();
    }
    const Utf8 shown = headOf(lines.join('\n'), pageBytes);
    return pages == 1 ? shown : shown + u"\n[Page %1 of %2 of the hits]"_s.arg(page).arg(pages).toUtf8();
}

} // namespace

ToolSpec recallSpec() {
    return {u"recall"_s,
            "Get back text that was cut or condensed from this conversation: by entry, or by search words.",
            {R"({"type":"object","properties":{"entry":{"type":"integer"},"page":{"type":"integer"},)"
             R"("query":{"type":"string"}}})"}};
}

Result<Utf8> recall(const Journal &journal, qint64 pageBytes, const QJsonObject &arguments) {
    // Small models quote their numbers.
    const EntryId id = arguments[u"entry"].toVariant().toLongLong();
    const qint64 asked = arguments[u"page"].toVariant().toLongLong();
    const qint64 page = asked == 0 ? 1 : asked;
    const QString query = arguments[u"query"].toString().trimmed();
    if (id == noEntry && query.isEmpty())
        return failure(ErrorCode::BadToolCall, u"Give recall an entry or a query."_s);
    if (id == noEntry)
        return search(journal, query, page, pageBytes);
    const auto entries = recallable(journal, id);
    if (!entries)
        return failure(entries.error());
    if (!entries->contains(id))
        return failure(ErrorCode::BadToolCall, u"This conversation has no entry %1."_s.arg(id));
    return journal.wholeText(id).and_then([&](const Utf8 &text) { return pageOf(text, id, page, pageBytes); });
}

} // namespace coppice
