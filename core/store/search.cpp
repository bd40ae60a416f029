#include "store/search.h"

#include "store/blobs.h"
#include "store/search_index.h"

#include <QRegularExpression>

namespace coppice {
namespace {

constexpr qsizetype shortestPrefix = 3; // a shorter one is the start of too many words to be quick, or of use
constexpr qsizetype longestQuery = 1000;

// The index knows which words an entry holds, but not where. So it narrows the search, and the text decides.
struct SearchPlan {
    QStringList tokens; // for FTS5, each quoted
    QList<QRegularExpression> phrases;
    QString firstWord;
    bool lastMayGoOn = false;
};

SearchPlan planFor(const QString &text) {
    static const QRegularExpression terms(uR"re(["“”]([^"“”]+)["“”]?|[^\s"“”]+)re"_s,
                                          QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression words(uR"([\p{L}\p{N}\p{Co}][\p{L}\p{N}\p{Co}\x{300}-\x{331}]*)"_s);
    SearchPlan plan;
    for (const QRegularExpressionMatch &match : terms.globalMatch(text)) {
        const bool quoted = match.capturedLength(1) > 0;
        const QString term = match.captured(quoted ? 1 : 0).simplified();
        const qsizetype before = plan.tokens.size();
        // termsOf() stars a lone character, which the index holds as the first of a pair.
        const QString spaced = QString::fromUtf8(termsOf(QString(term).replace(u'*', u' ').toUtf8(), true));
        for (const QRegularExpressionMatch &word : words.globalMatch(spaced)) {
            const bool starred = QStringView(spaced).sliced(word.capturedEnd()).startsWith(u'*');
            plan.tokens += u'"' + word.captured() + (starred ? u"\"*"_s : u"\""_s);
            plan.lastMayGoOn = !quoted && word.capturedLength() >= shortestPrefix && !starred;
            if (plan.firstWord.isEmpty())
                plan.firstWord = word.captured();
        }
        if (plan.tokens.size() > before + 1)
            plan.phrases += QRegularExpression(QRegularExpression::escape(term).replace(u"\\ "_s, u"\\s+"_s),
                                               QRegularExpression::CaseInsensitiveOption |
                                                   QRegularExpression::UseUnicodePropertiesOption);
    }
    return plan;
}

// Keeps every character in its place.
QString withoutAccents(QString text) {
    for (QChar &c : text)
        while (c.unicode() >= 0xC0 && c.unicode() < 0x2000 && c.decompositionTag() == QChar::Canonical)
            c = c.decomposition().front();
    return text;
}

// The start and length of what to show, if the text holds every phrase.
std::optional<std::pair<qsizetype, qsizetype>> locate(const SearchPlan &plan, const QString &text) {
    std::optional<std::pair<qsizetype, qsizetype>> found;
    for (const QRegularExpression &phrase : plan.phrases) {
        const QRegularExpressionMatch match = phrase.match(text);
        if (!match.hasMatch())
            return {};
        found = found.value_or(std::pair{match.capturedStart(), match.capturedLength()});
    }
    if (found)
        return found;
    const QString plain = withoutAccents(text);
    const QString word = withoutAccents(plan.firstWord);
    const qsizetype anywhere = plain.indexOf(word, 0, Qt::CaseInsensitive);
    qsizetype at = anywhere;
    while (at > 0 && plain[at - 1].isLetterOrNumber())
        at = plain.indexOf(word, at + 1, Qt::CaseInsensitive);
    return anywhere < 0 ? std::pair<qsizetype, qsizetype>() : std::pair{std::max(at, anywhere), word.size()};
}

void setExcerpt(SearchHit &hit, const QString &text, qsizetype start, qsizetype length) {
    static const QRegularExpression blanks(uR"([\s\p{Cc}]+)"_s, QRegularExpression::UseUnicodePropertiesOption);
    const auto whole = [&](qsizetype at) {
        return at > 0 && at < text.size() && text[at].isLowSurrogate() ? at - 1 : at;
    };
    const auto line = [&](qsizetype from, qsizetype to) {
        return text.sliced(from, to - from).replace(blanks, u" "_s);
    };
    const qsizetype from = whole(std::max<qsizetype>(0, start - 40));
    const qsizetype to = whole(std::min(text.size(), start + length + 120));
    hit.excerpt = (from > 0 ? u"…"_s : QString()) + line(from, start);
    hit.matchStart = hit.excerpt.size();
    hit.excerpt += line(start, start + length);
    hit.matchLength = hit.excerpt.size() - hit.matchStart;
    hit.excerpt += line(start + length, to) + (to < text.size() ? u"…"_s : QString());
}

void collectHits(Database &database, const SearchQuery &query, const SearchPlan &plan, const QString &expression,
                 QSet<qint64> &seen, QList<SearchHit> &hits) {
    Query rows = database.query(
        "SELECT key, title FROM search CROSS JOIN entries ON key = search.rowid CROSS JOIN sessions ON id = key >> ? "
        "WHERE search MATCH ? AND search.rowid BETWEEN ? AND ? AND entries.deleted_at IS NULL "
        "AND sessions.deleted_at IS NULL ORDER BY search.rowid DESC",
        entryBits, expression, keyOf(query.session, 0),
        query.session == 0 ? std::numeric_limits<qint64>::max() : keyOf(query.session, highestEntry));
    while (hits.size() < query.limit && rows.next()) {
        const qint64 key = rows.take();
        if (seen.contains(key))
            continue;
        seen += key;
        const Entry entry = entryAt(database, key);
        const QString text = QString::fromUtf8(searchableTextOf(database, entry));
        if (const auto place = locate(plan, text)) {
            hits += SearchHit{sessionOfKey(key), entry.id, entry.kind(), entry.time, rows.take<QString>()};
            setExcerpt(hits.last(), text, place->first, place->second);
        }
    }
}

} // namespace

Result<QList<SearchHit>> Search::find(const SearchQuery &query) const {
    if (query.text.size() > longestQuery)
        return failure(ErrorCode::BadInput, u"A search may have %1 characters at most."_s.arg(longestQuery));
    const SearchPlan plan = planFor(query.text);
    return m_database.read([&] {
        QList<SearchHit> hits;
        QSet<qint64> seen;
        const QString expression = plan.tokens.join(u' ');
        if (!expression.isEmpty())
            collectHits(m_database, query, plan, expression, seen, hits);
        if (plan.lastMayGoOn && hits.size() < query.limit)
            collectHits(m_database, query, plan, expression + u'*', seen, hits);
        return hits;
    });
}

} // namespace coppice
