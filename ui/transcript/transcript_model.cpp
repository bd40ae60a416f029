#include "ui/transcript/transcript_model.h"

#include "ui/transcript/splice_rows.h"
#include "ui/transcript/text/picture_view.h"
#include "ui/transcript/text/text_selection.h"

#include <QGuiApplication>
#include <QInputMethod>
#include <QScopedValueRollback>

#include <ranges>

namespace coppice {
namespace {

constexpr int frameMilliseconds = 33; // of a stream: more would not be seen, and would hold up typing
constexpr int keystrokeMilliseconds = 10;
constexpr int rowsLoadedAhead = 30;
constexpr int rowsKeptAround = 600;
constexpr FoldKey liveReasoning{noEntry, 0};

struct RowRole {
    QByteArray name;
    QVariant (*read)(const TranscriptRow &);
};

template <auto member>
QVariant memberOfRow(const TranscriptRow &row) {
    return QVariant::fromValue(row.*member);
}

// Numbered from TextSelection::blockRole on.
const QList<RowRole> &transcriptRoles() {
    using Row = TranscriptRow;
    static const QList<RowRole> roles{
        {"block", memberOfRow<&Row::block>},
        {"kind", [](const Row &row) { return QVariant(int(row.kind)); }},
        {"tone", [](const Row &row) { return QVariant(int(row.tone)); }},
        {"offer", [](const Row &row) { return QVariant(int(row.offer)); }},
        {"entry", memberOfRow<&Row::entry>},
        {"part", memberOfRow<&Row::part>},
        {"iconName", memberOfRow<&Row::icon>},
        {"title", memberOfRow<&Row::title>},
        {"detail", memberOfRow<&Row::detail>},
        {"badge", memberOfRow<&Row::badge>},
        {"picture", [](const Row &row) { return QVariant::fromValue(Picture{row.picture}); }},
        {"foldable", memberOfRow<&Row::foldable>},
        {"open", memberOfRow<&Row::open>},
        {"forgotten", memberOfRow<&Row::forgotten>},
        {"inCard", memberOfRow<&Row::inCard>},
        {"endsCard", memberOfRow<&Row::endsCard>},
    };
    return roles;
}

} // namespace

TranscriptModel::TranscriptModel(QObject *parent) : QAbstractListModel(parent) {
    m_nextFrame.setSingleShot(true);
    connect(&m_nextFrame, &QTimer::timeout, this, &TranscriptModel::advanceLive);
    // A letter that has just been typed is drawn first.
    connect(QGuiApplication::inputMethod(), &QInputMethod::cursorRectangleChanged, this, [this] {
        if (m_nextFrame.isActive() && m_nextFrame.remainingTime() < keystrokeMilliseconds)
            m_nextFrame.start(keystrokeMilliseconds);
    });
}

QHash<int, QByteArray> TranscriptModel::roleNames() const {
    QHash<int, QByteArray> names;
    for (const RowRole &role : transcriptRoles())
        names.insert(TextSelection::blockRole + int(names.size()), role.name);
    return names;
}

QVariant TranscriptModel::data(const QModelIndex &index, int role) const {
    const RowRole found = transcriptRoles().value(role - TextSelection::blockRole);
    return found.read && index.isValid() ? found.read(m_rows[index.row()]) : QVariant();
}

void TranscriptModel::componentComplete() {
    m_window = new PathWindow(*m_session, this);
    connect(m_window, &PathWindow::moved, this, &TranscriptModel::arrive);
    connect(m_window, &PathWindow::turned, this, &TranscriptModel::rewrite);
    connect(m_window, &PathWindow::extendedOn, this, &TranscriptModel::publish);
    connect(m_window, &PathWindow::extendedBack, this, [this] {
        const qsizetype before = m_storedRows;
        publish();
        emit prepended(int(m_storedRows - before));
    });
    connect(m_window, &PathWindow::failed, this, [this](const QString &reason) {
        m_error = reason;
        emit windowChanged();
    });
    connect(&SessionMarks::of(*m_session), &SessionMarks::changed, this, &TranscriptModel::rewrite);

    if (m_tip == noEntry) {
        followSession();
        return;
    }
    connect(this, &TranscriptModel::stretchChanged, this, &TranscriptModel::showStretch);
    showStretch();
}

void TranscriptModel::showStretch() {
    m_window->moveTo(pathApart(m_session->tree(), m_tip, m_apartFrom), 0);
    emit windowChanged();
}

void TranscriptModel::followSession() {
    connect(m_session, &SessionViewModel::viewedChanged, this, &TranscriptModel::followView);
    connect(m_session, &SessionViewModel::revealRequested, this, &TranscriptModel::reveal);
    connect(m_session, &SessionViewModel::atLeafChanged, this, &TranscriptModel::rewrite);
    connect(m_session, &SessionViewModel::treeReset, this, [this] {
        m_forks = Forks(m_session->tree());
        if (m_window->path().endsWith(m_session->viewed()))
            rewrite();
    });
    connect(m_session, &SessionViewModel::appended, this, [this](const EntryPtr &entry) {
        m_newest = entry;
        m_forks.grow(m_session->tree());
        if (m_opened.remove(liveReasoning))
            m_opened.insert({entry->id, 0});
        restartLive();
    });

    TurnState *turn = m_session->turn();
    const auto showSoon = [this] {
        if (!m_nextFrame.isActive())
            m_nextFrame.start(frameMilliseconds);
    };
    connect(turn, &TurnState::streamed, this, [this, showSoon](const Delta &delta) {
        m_live.add(delta);
        showSoon();
    });
    connect(turn, &TurnState::toolPrinted, this, showSoon);
    // The rows stay for a moment, so that those of the entry can take their place without a jump.
    connect(turn, &TurnState::streamCleared, this, [this, showSoon] {
        restartLive();
        showSoon();
    });
    connect(m_session, &SessionViewModel::happened, this, [this](const event::Event &event) {
        if (std::holds_alternative<event::Settled>(event))
            rewrite();
    });

    m_forks = Forks(m_session->tree());
    restartLive();
    followView();
}

void TranscriptModel::followView() {
    const EntryId viewed = m_session->viewed();
    if (m_newest && m_newest->id == viewed && m_window->path().endsWith(m_newest->parent)) {
        const EntryPtr entry = std::exchange(m_newest, {});
        m_window->append(entry);
        if (entry->kind() == Kind::User)
            emit requestSent();
    } else if (const QList<EntryId> path = m_session->tree().pathTo(viewed); m_switching) {
        m_window->turnInto(path);
    } else {
        m_window->moveTo(path, path.size());
    }
    emit windowChanged();
}

void TranscriptModel::reveal(EntryId entry) {
    const qsizetype place = m_window->path().indexOf(entry);
    if (place < 0)
        return;
    m_revealed = entry;
    m_opened.insert({entry, 0}); // what was found may be in a fold
    m_window->moveTo(m_window->path(), place);
}

void TranscriptModel::jumpToShare(double share) {
    m_window->moveTo(m_window->path(), qsizetype(std::clamp(share, 0.0, 1.0) * double(m_window->path().size())));
    emit windowChanged();
}

void TranscriptModel::arrive(EntryId target) {
    m_error.clear();
    // A view that is told of a reset builds only the rows around its new place.
    beginResetModel();
    m_rows.clear();
    endResetModel();
    rewrite();
    // Some entries have no row of their own.
    const auto next = std::ranges::find_if(m_rows, [&](const TranscriptRow &row) { return row.entry > target; });
    const int own = firstRowOf(int(target));
    const int row = target == noEntry ? -1 : own >= 0 ? own : next == m_rows.end() ? -1 : int(next - m_rows.begin());
    emit jumped(row);
    if (std::exchange(m_revealed, noEntry) == target && row >= 0)
        emit revealed(row);
}

void TranscriptModel::look(int firstRow, int lastRow) {
    if (m_window->isLoading())
        return;
    if (!m_keepsRows)
        dropDistantPassages(firstRow, lastRow);
    if (lastRow + rowsLoadedAhead >= m_storedRows)
        m_window->extendOn();
    if (firstRow < rowsLoadedAhead)
        m_window->extendBack();
}

void TranscriptModel::dropDistantPassages(int firstRow, int lastRow) {
    const auto countWithin = [](auto &&passages, qsizetype rows) {
        qsizetype count = 0;
        for (const Passage &passage : passages) {
            rows -= passage.rows.size();
            if (rows < 0)
                break;
            ++count;
        }
        return count;
    };
    const QList<Passage> &passages = m_window->passages();
    // Only at twice the distance, so that this is rare.
    if (const qsizetype below = m_storedRows - lastRow; below > 2 * rowsKeptAround) {
        if (const qsizetype count = countWithin(passages | std::views::reverse, below - rowsKeptAround)) {
            m_window->dropLast(count);
            publish();
        }
    } else if (firstRow > 2 * rowsKeptAround) {
        if (const qsizetype count = countWithin(passages.first(passages.size() - 1), firstRow - rowsKeptAround)) {
            m_window->dropFirst(count);
            publish();
        }
    }
}

void TranscriptModel::toggle(int row) {
    const FoldKey key = m_rows.value(row).foldKey();
    if (!m_opened.remove(key))
        m_opened.insert(key);
    if (key == liveReasoning)
        restartLive();
    rewrite();
}

void TranscriptModel::switchBranch(int row, int steps) {
    while (row >= 0 && m_rows.value(row).kind != RowLook::Siblings)
        --row;
    const Node *eldest = m_session->tree().find(m_rows.value(row).entry);
    if (!eldest)
        return;
    const QList<EntryId> siblings = m_forks.childrenOf(eldest->parent);
    const auto present = std::ranges::find_if(
        siblings, [&](EntryId sibling) { return std::ranges::binary_search(m_window->path(), sibling); });
    const qsizetype count = siblings.size();
    if (count == 0)
        return;
    const EntryId wanted = siblings[(present - siblings.begin() + steps % count + count) % count];
    const QScopedValueRollback switching(m_switching, true);
    m_session->view(int(endOfBranch(m_session->tree(), wanted, m_session->leaf())));
}

int TranscriptModel::firstRowOf(int entry) const {
    for (int row = 0; row < m_rows.size(); ++row)
        if (m_rows[row].entry == entry && m_rows[row].kind != RowLook::Siblings)
            return row;
    return -1;
}

int TranscriptModel::lastRowOf(int entry) const {
    int row = rowCount() - 1;
    while (row >= 0 && m_rows[row].entry != entry)
        --row;
    return row;
}

double TranscriptModel::shareOf(qsizetype place) const {
    return std::min(double(place) / double(std::max<qsizetype>(m_window->path().size(), 1)), 1.0);
}

bool TranscriptModel::showsLeaf() const {
    return m_tip == noEntry && m_session->isAtLeaf() && m_window->reachesEnd();
}

void TranscriptModel::rewrite() {
    for (Passage &passage : m_window->passages())
        passage.isWritten = false;
    publish();
}

void TranscriptModel::publish() {
    if (m_window->isMoving())
        return;
    const Marks &marks = SessionMarks::of(*m_session).marks();
    const RowSetting setting{.path = m_window->path(),
                             .forks = m_forks,
                             .marks = marks,
                             .opened = m_opened,
                             .firstKept = marks.rewrites.firstKeptOn(m_window->path()),
                             .running = showsLeaf() && m_session->turn()->isRunning()};
    TranscriptRows rows;
    rows.reserve(m_rows.size());
    for (Passage &passage : m_window->passages()) {
        if (!std::exchange(passage.isWritten, true))
            passage.rows = rowsOf(passage, setting);
        rows += passage.rows;
    }
    m_storedRows = rows.size();
    if (showsLeaf()) {
        m_live.advance(m_session->turn()->toolOutput());
        rows += m_live.rows();
    }
    spliceRows(*this, m_rows, 0, rows);
    emit windowChanged();
}

void TranscriptModel::restartLive() {
    m_live = LiveRows(m_opened.contains(liveReasoning));
    for (const Delta &delta : m_session->turn()->stream())
        m_live.add(delta);
}

void TranscriptModel::advanceLive() {
    if (m_window->isMoving() || !showsLeaf())
        return;
    const qsizetype from = m_live.advance(m_session->turn()->toolOutput());
    spliceRows(*this, m_rows, m_storedRows + from, m_live.rows().sliced(from));
}

} // namespace coppice
