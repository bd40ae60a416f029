#include "ui/tree/tree_model.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "ui/transcript/entry_words.h"
#include "ui/transcript/session_marks.h"
#include "ui/transcript/splice_rows.h"

#include <QLocale>

namespace coppice {
namespace {

constexpr qsizetype cachedHeadlines = 4000;
constexpr qsizetype headlinesPerRead = 150;

template <typename T>
QSet<EntryId> keysOf(const QHash<EntryId, T> &hash) {
    return {hash.keyBegin(), hash.keyEnd()};
}

QList<TreeRow> layOutWithMarks(TreeQuery query, const Marks &marks) {
    query.labelled = keysOf(marks.labels);
    query.cacheBreaks = keysOf(marks.cacheBreaks);
    query.costs = marks.costs;
    query.shortened = marks.rewrites.replacedOn(query.tree.pathTo(query.viewed));
    return layOutTree(query);
}

QString wordsForFold(const TreeRow &fold) {
    const auto counted = [](int count, const QString &words) {
        return count > 0 ? words.arg(QLocale().toString(count)) : QString();
    };
    return joinedWords({counted(fold.folded, TreeModel::tr("%1 more")),
                        counted(fold.hidden.shortened, TreeModel::tr("%1 pruned")),
                        counted(fold.hidden.spilled, TreeModel::tr("%1 spilled")),
                        counted(fold.hidden.failed, TreeModel::tr("%1 failed"))});
}

} // namespace

TreeModel::TreeModel(QObject *parent) : QAbstractListModel(parent), m_headlines(cachedHeadlines) {
    m_reading.setSingleShot(true);
    connect(&m_reading, &QTimer::timeout, this, &TreeModel::readHeadlines);
}

QHash<int, QByteArray> TreeModel::roleNames() const {
    return {{GraphRole, "graph"}, {EntryRole, "entry"}, {HeadlineRole, "headline"}, {LabelRole, "label"},
            {CostRole, "cost"},   {HintRole, "hint"},   {MineRole, "mine"},         {FoldedRole, "folded"}};
}

QVariant TreeModel::data(const QModelIndex &index, int role) const {
    if (!index.isValid())
        return {};
    const TreeRow &row = m_rows[index.row()];
    switch (role) {
    case GraphRole:
        return QVariant::fromValue(row);
    case EntryRole:
        return row.node.id;
    case HeadlineRole:
        return headlineOf(row);
    case LabelRole:
        return SessionMarks::of(*m_session).marks().labels.value(row.node.id);
    case CostRole:
        return row.isTip && row.cost > Money() ? row.cost.toString() : QString();
    case HintRole:
        return hintOf(row);
    case MineRole:
        return row.node.kind == Kind::User && row.folded == 0;
    case FoldedRole:
        return row.folded > 0;
    default:
        return {};
    }
}

bool TreeModel::hasLabels() const {
    return m_session && !SessionMarks::of(*m_session).marks().labels.isEmpty();
}

void TreeModel::unfold(int row) {
    m_unfolded += m_rows.value(row).node.id;
    layOut();
}

void TreeModel::foldAll() {
    m_unfolded.clear();
    layOut();
}

int TreeModel::nextBranch(int row, int direction) const {
    for (int at = row + direction; at > 0 && at < m_rows.size(); at += direction)
        if (m_rows[at].joint != TreeRow::Joint::Straight || m_rows[at - 1].lane > m_rows[at].lane)
            return at;
    return row;
}

void TreeModel::componentComplete() {
    connect(this, &TreeModel::queryChanged, this, &TreeModel::layOut);
    connect(m_session, &SessionViewModel::treeReset, this, &TreeModel::layOut);
    connect(m_session, &SessionViewModel::leafChanged, this, &TreeModel::layOut);
    connect(m_session, &SessionViewModel::viewedChanged, this, &TreeModel::layOut);
    connect(m_session, &SessionViewModel::appended, this,
            [this](const EntryPtr &entry) { m_headlines.insert(entry->id, new QString(coppice::headlineOf(*entry))); });
    connect(&SessionMarks::of(*m_session), &SessionMarks::costsChanged, this, &TreeModel::layOut);
    connect(&SessionMarks::of(*m_session), &SessionMarks::changed, this, [this] {
        if (!m_rows.isEmpty())
            emit dataChanged(index(0), index(rowCount() - 1), {LabelRole, HintRole});
        layOut();
    });
    layOut();
}

void TreeModel::layOut() {
    m_stale = m_layingOut;
    if (std::exchange(m_layingOut, true))
        return;
    const TreeQuery query{.tree = m_session->tree(),
                          .viewed = m_session->viewed(),
                          .leaf = m_session->leaf(),
                          .filter = static_cast<TreeFilter>(m_filter),
                          .unfolded = m_unfolded};
    whenReady(QtConcurrent::run(layOutWithMarks, query, SessionMarks::of(*m_session).marks()), this,
              [this](const QList<TreeRow> &rows) {
                  m_layingOut = false;
                  spliceRows(*this, m_rows, 0, rows);
                  const auto viewed = std::ranges::find(rows, true, &TreeRow::isViewed);
                  m_viewedRow = viewed == rows.end() ? -1 : int(viewed - rows.begin());
                  emit laidOut();
                  if (m_stale)
                      layOut();
              });
}

QString TreeModel::headlineOf(const TreeRow &row) const {
    if (row.folded > 0)
        return wordsForFold(row);
    if (const QString *known = m_headlines.object(row.node.id))
        return *known;
    m_wanted += row.node.id;
    m_reading.start();
    return {};
}

// The graph's marks in words, for the tooltip and for screen readers.
QString TreeModel::hintOf(const TreeRow &row) const {
    if (row.folded > 0)
        return {};
    QStringList hints;
    if (row.turn > 0)
        hints += tr("Turn %1").arg(QLocale().toString(row.turn));
    if (row.node.marks.testFlag(Node::Failed))
        hints += tr("Failed");
    if (row.node.marks.testFlag(Node::Spilled))
        hints += tr("Spilled: the model saw its start and its end");
    if (row.isShortened)
        hints += tr("The model no longer sees this in full");
    if (const CacheBreakMark mark = SessionMarks::of(*m_session).marks().cacheBreaks.value(row.node.id);
        row.breaksCache)
        hints += tr("Cache break: %1 · %2").arg(mark.cause, mark.price);
    if (row.isTip && row.cost > Money())
        hints +=
            tr("%1 from the start, %2 since the last branch point").arg(row.cost.toString(), row.ownCost.toString());
    return hints.join(u'\n');
}

// Only the rows asked for last are read, since a quick scroll has left the others behind.
void TreeModel::readHeadlines() {
    if (m_readsHeadlines || m_wanted.isEmpty())
        return;
    QList<EntryId> ids;
    while (!m_wanted.isEmpty() && ids.size() < headlinesPerRead)
        if (const EntryId id = m_wanted.takeLast(); !ids.contains(id) && !m_headlines.contains(id))
            ids += id;
    m_wanted.clear();
    m_readsHeadlines = true;

    using Headlines = QHash<EntryId, QString>;
    const auto read = [session = m_session->id(), ids](const Store &store) -> Result<Headlines> {
        Headlines headlines;
        for (const EntryId id : ids) {
            const auto entries = store.entries().load(session, {id});
            headlines[id] = entries ? coppice::headlineOf(*entries->first()) : entries.error().message;
        }
        return headlines;
    };
    whenReady(m_session->engine().read(read), this, [this](const Result<Headlines> &headlines) {
        m_readsHeadlines = false;
        if (!headlines)
            return;
        for (auto headline = headlines->cbegin(); headline != headlines->cend(); ++headline)
            m_headlines.insert(headline.key(), new QString(headline.value()));
        if (!headlines->isEmpty() && !m_rows.isEmpty())
            emit dataChanged(index(0), index(rowCount() - 1), {HeadlineRole});
        readHeadlines();
    });
}

} // namespace coppice
