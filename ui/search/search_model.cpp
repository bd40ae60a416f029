#include "ui/search/search_model.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "ui/sessions/session_rows.h"

#include <QLocale>

namespace coppice {
namespace {

constexpr qsizetype firstHits = 30;

// The pane is narrow, so the match must come early in the excerpt.
SearchHit withShortLead(SearchHit hit) {
    constexpr qsizetype mostLead = 20;
    qsizetype cut = hit.matchStart - mostLead;
    if (cut <= 1)
        return hit;
    if (const qsizetype space = hit.excerpt.indexOf(u' ', cut); space >= 0 && space < hit.matchStart)
        cut = space + 1;
    else if (hit.excerpt[cut].isLowSurrogate())
        ++cut;
    hit.excerpt.replace(0, cut, u'…');
    hit.matchStart -= cut - 1;
    return hit;
}

Result<QList<SearchHit>> hitsFor(const Store &store, const SearchQuery &query) {
    auto hits = store.search().find(query);
    if (!hits)
        return hits;
    std::ranges::transform(*hits, hits->begin(), withShortLead);
    if (query.session != 0)
        return hits;
    // A session that was renamed may hold none of its title's words.
    constexpr qsizetype mostTitles = 5;
    return store.sessions().titled(query.text, mostTitles).map([&](const QList<SessionInfo> &sessions) {
        QList<SearchHit> titles;
        for (const SessionInfo &session : sessions)
            titles += SearchHit{.session = session.id, .time = session.updatedAt, .title = session.title};
        return titles + *hits;
    });
}

QString sourceOf(const SearchHit &hit) {
    switch (hit.kind) {
    case Kind::User:
        return SearchModel::tr("You");
    case Kind::Assistant:
        return SearchModel::tr("Reply");
    case Kind::ToolResult:
        return SearchModel::tr("Tool output");
    case Kind::Rewrite:
    case Kind::BranchSummary:
        return SearchModel::tr("Summary");
    default:
        return SearchModel::tr("Note");
    }
}

} // namespace

SearchModel::SearchModel(QObject *parent) : WorkspaceList(parent) {
    connect(this, &SearchModel::queryChanged, this, [this] {
        m_limit = firstHits;
        m_hasMore = false;
        search();
    });
}

QHash<int, QByteArray> SearchModel::roleNames() const {
    return {{TitleRole, "title"},
            {DetailRole, "day"},
            {ExcerptRole, "excerpt"},
            {MatchStartRole, "matchStart"},
            {MatchLengthRole, "matchLength"}};
}

QVariant SearchModel::data(const QModelIndex &index, int role) const {
    if (!index.isValid())
        return {};
    const SearchHit &hit = m_hits[index.row()];
    switch (role) {
    case TitleRole:
        return m_session == 0 ? shownTitle(hit.title) : sourceOf(hit);
    case DetailRole:
        return QLocale().toString(QDateTime::fromMSecsSinceEpoch(hit.time).date(), u"d MMM");
    case ExcerptRole:
        return hit.excerpt;
    case MatchStartRole:
        return int(hit.matchStart);
    case MatchLengthRole:
        return int(hit.matchLength);
    default:
        return {};
    }
}

void SearchModel::fetchMore(const QModelIndex &parent) {
    if (!canFetchMore(parent))
        return;
    m_hasMore = false;
    m_limit *= 2;
    search();
}

void SearchModel::search() {
    m_outdated = m_searching;
    if (m_searching || !workspace())
        return;
    const SearchQuery query{m_text.trimmed(), m_session, m_limit};
    m_error.clear();
    m_searching = !query.text.isEmpty();
    emit stateChanged();
    if (!m_searching) {
        showHits({});
        return;
    }
    whenReady(workspace()->engine().read([query](const Store &store) { return hitsFor(store, query); }), this,
              [this](const Result<QList<SearchHit>> &hits) {
                  m_searching = false;
                  if (m_outdated) {
                      search();
                      return;
                  }
                  m_error = hits ? QString() : hits.error().message;
                  showHits(hits.value_or(QList<SearchHit>()));
                  m_hasMore = m_hits.size() >= m_limit;
                  emit stateChanged();
              });
}

void SearchModel::open(int row) {
    if (row >= 0 && row < m_hits.size())
        workspace()->openSession(int(m_hits[row].session), int(m_hits[row].entry));
}

void SearchModel::showHits(const QList<SearchHit> &hits) {
    const bool continues = m_limit > firstHits && hits.size() >= m_hits.size();
    if (!continues) {
        beginResetModel();
        m_hits = hits;
        endResetModel();
    } else if (hits.size() > m_hits.size()) {
        beginInsertRows({}, rowCount(), int(hits.size()) - 1);
        m_hits += hits.mid(m_hits.size());
        endInsertRows();
    }
}

} // namespace coppice
