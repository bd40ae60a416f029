#include "agent/recall.h"

namespace coppice {
namespace {

// The entries of the path that the model may read.
Result<QSet<EntryId>> recallable(const Journal &journal) {
    QSet<EntryId> entries;
    QList<EntryId> rewrites;
    for (const EntryId id : journal.tree().pathTo(journal.leaf())) {
        const Kind kind = journal.tree().find(id)->kind;
        if (kind == Kind::Rewrite)
            rewrites += id;
        if (kind != Kind::Setup)
            entries += id;
    }
    return journal.store().entries().load(journal.session(), rewrites).map([&](const QList<EntryPtr> &loaded) {
        for (const EntryPtr &rewrite : loaded)
            for (const Replacement &replacement : rewrite->as<Rewrite>()->replacements)
                if (replacement.reason == Replacement::Reason::LeftOut)
                    entries.remove(replacement.entry);
        return entries;
    });
}

Result<Utf8> textOfEntry(const Journal &journal, EntryId id) {
    return journal.wholeText(id);
}

Result<Utf8> pageOf(const Utf8 &text, EntryId id, qint64 page, qint64 pageBytes) {
    const qint64 pages = std::max<qint64>(1, (text.size() + pageBytes - 1) / pageBytes);
    if (page < 1 || page > pages)
        return failure(ErrorCode::BadToolCall, u"Entry %1 has pages 1 to %2."_s.arg(id).arg(pages));
    const qsizetype start = headOf(text, (page - 1) * pageBytes).size();
    const Utf8 shown = headOf(text, page * pageBytes).mid(start);
    return pages == 1 ? shown : shown + u"\n[Page %1 of %2 of entry %3]"_s.arg(page).arg(pages).arg(id).toUtf8();
}

Result<Utf8> search(const Journal &journal, const QSet<EntryId> &entries, const QString &query, qint64 pageBytes) {
    constexpr qsizetype mostShown = 12;
    constexpr qsizetype mostOnAnyBranch = 400;
    const auto hits = journal.store().search().find({query, journal.session(), mostOnAnyBranch});
    if (!hits)
        return failure(hits.error());
    QByteArrayList lines;
    for (const SearchHit &hit : *hits) {
        // The leaf's own call holds the query.
        if (lines.size() == mostShown || hit.entry == journal.context().lastReply() || !entries.contains(hit.entry))
            continue;
        const auto text = textOfEntry(journal, hit.entry);
        if (!text)
            return text;
        const qsizetype at = text->indexOf(hit.excerpt.mid(hit.matchStart, hit.matchLength).toUtf8());
        lines += u"entry %1, page %2 (%3): %4"_s.arg(hit.entry)
                     .arg(std::max<qsizetype>(at, 0) / pageBytes + 1)
                     .arg(nameOf(hit.kind), hit.excerpt)
                     .toUtf8();
    }
    return lines.isEmpty() ? "Nothing in this conversation has all of those words."
                           : headOf(lines.join('\n'), pageBytes);
}

} // namespace

ToolSpec recallSpec() {
    return {u"recall"_s,
            "Get back text that was cut or condensed from this conversation: by entry, or by search words.",
            {R"({"type":"object","properties":{"entry":{"type":"integer"},"page":{"type":"integer"},)"
             R"("query":{"type":"string"}}})"}};
}

Result<Utf8> recall(const Journal &journal, qint64 pageBytes, const QJsonObject &arguments) {
    const auto entries = recallable(journal);
    if (!entries)
        return failure(entries.error());
    // Small models quote their numbers.
    const EntryId id = arguments[u"entry"].toVariant().toLongLong();
    const qint64 page = arguments[u"page"].toVariant().toLongLong();
    const QString query = arguments[u"query"].toString().trimmed();
    if (id == noEntry && query.isEmpty())
        return failure(ErrorCode::BadToolCall, u"Give recall an entry or a query."_s);
    if (id == noEntry)
        return search(journal, *entries, query, pageBytes);
    if (!entries->contains(id))
        return failure(ErrorCode::BadToolCall, u"This conversation has no entry %1."_s.arg(id));
    return textOfEntry(journal, id).and_then([&](const Utf8 &text) {
        return pageOf(text, id, page == 0 ? 1 : page, pageBytes);
    });
}

} // namespace coppice
