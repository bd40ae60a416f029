#include "ui/sessions/session_list_model.h"

#include "base/futures.h"
#include "engine/engine_thread.h"

namespace coppice {

SessionListModel::SessionListModel(QObject *parent) : WorkspaceList(parent) {
    connect(this, &WorkspaceList::attached, this, &SessionListModel::attach);
    connect(this, &SessionListModel::listingChanged, this, [this] { becomeAtOnce(arranged()); });
}

void SessionListModel::attach() {
    connect(workspace(), &Workspace::sessionsChanged, this, &SessionListModel::reload);
    connect(workspace(), &Workspace::wantedSessionChanged, this, &SessionListModel::currentChanged);
    connect(workspace(), &Workspace::happened, this, [this](SessionViewModel *session, const event::Event &event) {
        const auto *appended = std::get_if<event::Appended>(&event);
        const bool isNew = std::holds_alternative<event::Opened>(event) && !m_loading && infoOf(session->id()).id == 0;
        if (isNew || std::holds_alternative<event::Titled>(event) || (appended && appended->entry->as<UserMessage>()))
            reload();
    });
    connect(workspace()->attention(), &Attention::markChanged, this, [this](int session) {
        if (const int row = rowOf(session); row >= 0)
            emit dataChanged(index(row), index(row), {MarkRole});
    });
    reload();
}

QHash<int, QByteArray> SessionListModel::roleNames() const {
    return {{IdRole, "sessionId"},  {TitleRole, "title"},   {HeadingRole, "heading"},
            {DetailRole, "detail"}, {PinnedRole, "pinned"}, {MarkRole, "mark"}};
}

QVariant SessionListModel::data(const QModelIndex &index, int role) const {
    if (!index.isValid())
        return {};
    const SessionRow &row = m_rows[index.row()];
    switch (role) {
    case IdRole:
        return int(row.id);
    case TitleRole:
        return row.title;
    case HeadingRole:
        return row.heading;
    case DetailRole:
        return row.detail;
    case PinnedRole:
        return row.pinned;
    case MarkRole:
        return int(workspace()->attention()->markOf(row.id));
    default:
        return {};
    }
}

QStringList SessionListModel::recentFolders() const {
    constexpr qsizetype most = 6;
    QStringList folders;
    for (const SessionInfo &session : m_sessions)
        if (folders.size() < most && !session.folder.isEmpty() && !folders.contains(session.folder))
            folders += session.folder;
    return folders;
}

void SessionListModel::reload() {
    whenReady(workspace()->engine().read([](const Store &store) { return store.sessions().list(); }), this,
              [this, load = ++m_newestLoad](const Result<QList<SessionInfo>> &sessions) {
                  if (load != m_newestLoad)
                      return;
                  m_loading = false;
                  m_error = sessions ? QString() : sessions.error().message;
                  m_sessions = sessions.value_or(QList<SessionInfo>());
                  const QList<SessionRow> rows = arranged();
                  constexpr qsizetype manyRows = 100;
                  if (std::abs(rows.size() - m_rows.size()) > manyRows)
                      becomeAtOnce(rows);
                  else
                      becomeByMoves(rows);
                  emit loaded();
              });
}

QList<int> SessionListModel::titled(const QString &text, int limit) const {
    const QStringList words = text.split(u' ', Qt::SkipEmptyParts);
    QList<int> found;
    for (const SessionInfo &session : m_sessions) {
        const auto isInTitle = [&](const QString &word) { return session.title.contains(word, Qt::CaseInsensitive); };
        if (found.size() < limit && std::ranges::all_of(words, isInTitle))
            found += int(session.id);
    }
    return found;
}

int SessionListModel::rowOf(SessionId session) const {
    const auto found = std::ranges::find(m_rows, session, &SessionRow::id);
    return found == m_rows.end() ? -1 : int(found - m_rows.begin());
}

SessionInfo SessionListModel::infoOf(SessionId session) const {
    const auto found = std::ranges::find(m_sessions, session, &SessionInfo::id);
    return found == m_sessions.end() ? SessionInfo() : *found;
}

QList<SessionRow> SessionListModel::arranged() const {
    return sessionRows(m_sessions, {m_byProject, m_archived}, QDate::currentDate());
}

// Unlike a reset, this keeps the list where it was scrolled.
void SessionListModel::becomeByMoves(const QList<SessionRow> &rows) {
    QSet<SessionId> staying;
    for (const SessionRow &row : rows)
        staying += row.id;
    for (int at = rowCount() - 1; at >= 0; --at) {
        if (staying.contains(m_rows[at].id))
            continue;
        beginRemoveRows({}, at, at);
        m_rows.removeAt(at);
        endRemoveRows();
    }
    for (int at = 0; at < rows.size(); ++at) {
        const int from = m_rows.value(at).id == rows[at].id ? at : rowOf(rows[at].id);
        if (from < 0) {
            beginInsertRows({}, at, at);
            m_rows.insert(at, rows[at]);
            endInsertRows();
        } else if (from != at) {
            beginMoveRows({}, from, from, {}, at);
            m_rows.move(from, at);
            endMoveRows();
        }
        if (std::exchange(m_rows[at], rows[at]) != rows[at])
            emit dataChanged(index(at), index(at));
    }
    emit currentChanged();
}

void SessionListModel::becomeAtOnce(const QList<SessionRow> &rows) {
    beginResetModel();
    m_rows = rows;
    endResetModel();
    emit currentChanged();
}

} // namespace coppice
