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

// What `show` makes of one page of `size` things, with a line that says where in `whole` that is.
Result<Utf8> paged(const QString &whole, qint64 size, qint64 perPage, qint64 page,
                   const std::function<Result<Utf8>(qint64 first)> &show) {
    const qint64 pages = std::max<qint64>(1, (size + perPage - 1) / perPage);
    if (page < 1 || page > pages)
        return failure(ErrorCode::BadToolCall, u"There are pages 1 to %1 of %2."_s.arg(pages).arg(whole));
    return show((page - 1) * perPage).map([&](const Utf8 &shown) -> Utf8 {
        return pages == 1 ? shown : shown + u"\n[Page %1 of %2 of %3]"_s.arg(page).arg(pages).arg(whole).toUtf8();
    });
}

Result<Utf8> pageOf(const Utf8 &text, EntryId id, qint64 page, qint64 pageBytes) {
    return paged(u"entry %1"_s.arg(id), text.size(), pageBytes, page,
                 [&](qint64 first) { return headOf(text, first + pageBytes).mid(headOf(text, first).size()); });
}

bool isShownWhole(const Context &context, EntryId entry) {
    const auto item = std::ranges::find(context.items(), entry, &ContextItem::id);
    return item != context.items().end() && !item->replaced &&
           std::ranges::none_of(blocksOf<Text>(item->message.blocks),
                                [](const Text &text) { return text.spill.has_value(); });
}

// What the model cannot see comes first.
Result<QList<SearchHit>> hitsOnPath(const Journal &journal, const QString &query) {
    constexpr qsizetype mostOnAnyBranch = 400;
    auto hits = journal.store().search().find({query, journal.session(), mostOnAnyBranch});
    if (!hits || hits->isEmpty())
        return hits;
    const auto entries = recallable(journal, std::ranges::min(*hits, {}, &SearchHit::entry).entry);
    if (!entries)
        return failure(entries.error());
    const Context &context = journal.context();
    const EntryId ownCall = context.lastReply(); // it holds the query
    hits->removeIf([&](const SearchHit &hit) { return hit.entry == ownCall || !entries->contains(hit.entry); });
    std::ranges::stable_partition(*hits, [&](const SearchHit &hit) { return !isShownWhole(context, hit.entry); });
    return hits;
}

Result<Utf8> listOf(const Journal &journal, const QList<SearchHit> &hits, qint64 pageBytes) {
    QByteArrayList lines;
    for (const SearchHit &hit : hits) {
        const auto text = journal.wholeText(hit.entry);
        if (!text)
            return text;
        const qsizetype at = text->indexOf(hit.excerpt.mid(hit.matchStart, hit.matchLength).toUtf8());
        lines += u"entry %1, page %2 (%3): %4"_s.arg(hit.entry)
                     .arg(std::max<qsizetype>(at, 0) / pageBytes + 1)
                     .arg(nameOf(hit.kind), hit.excerpt)
                     .toUtf8();
    }
    return headOf(lines.join('\n'), pageBytes);
}

Result<Utf8> search(const Journal &journal, const QString &query, qint64 page, qint64 pageBytes) {
    const qint64 hitsAPage = std::clamp<qint64>(pageBytes / 400, 1, 12);
    const auto hits = hitsOnPath(journal, query);
    if (!hits)
        return failure(hits.error());
    if (hits->isEmpty())
        return "Nothing was found that has all of those words.";
    return paged(u"the hits"_s, hits->size(), hitsAPage, page,
                 [&](qint64 first) { return listOf(journal, hits->mid(first, hitsAPage), pageBytes); });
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
