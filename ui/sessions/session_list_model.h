#pragma once

#include "ui/sessions/session_rows.h"
#include "ui/workspace/workspace_list.h"

namespace coppice {

// The stored sessions, in groups.
class SessionListModel : public coppice::WorkspaceList {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool byProject MEMBER m_byProject NOTIFY listingChanged)
    Q_PROPERTY(bool archived MEMBER m_archived NOTIFY listingChanged)
    Q_PROPERTY(bool loading READ isLoading NOTIFY loaded)
    Q_PROPERTY(QString error READ error NOTIFY loaded)
    Q_PROPERTY(QStringList recentFolders READ recentFolders NOTIFY loaded)
    // The session that the workspace was asked for. Its row is -1 if it is not listed.
    Q_PROPERTY(int currentRow READ currentRow NOTIFY currentChanged)
    Q_PROPERTY(bool currentPinned READ isCurrentPinned NOTIFY currentChanged)
    Q_PROPERTY(bool currentArchived READ isCurrentArchived NOTIFY currentChanged)

public:
    enum Role { IdRole = Qt::UserRole, TitleRole, HeadingRole, DetailRole, PinnedRole, MarkRole };

    explicit SessionListModel(QObject *parent = nullptr);

    QHash<int, QByteArray> roleNames() const override;
    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    QVariant data(const QModelIndex &index, int role) const override;

    bool isLoading() const { return m_loading; }
    QString error() const { return m_error; }
    QStringList recentFolders() const;
    int currentRow() const { return rowOf(wanted()); }
    bool isCurrentPinned() const { return infoOf(wanted()).pinned; }
    bool isCurrentArchived() const { return infoOf(wanted()).archived; }

    Q_INVOKABLE void reload();
    // 0 past either end.
    Q_INVOKABLE int sessionAt(int row) const { return int(m_rows.value(row).id); }
    Q_INVOKABLE QString titleOf(int session) const { return shownTitle(infoOf(session).title); }
    // The newest sessions whose title has every word of `text`.
    Q_INVOKABLE QList<int> titled(const QString &text, int limit) const;

signals:
    void listingChanged();
    void loaded();
    void currentChanged();

private:
    void attach();
    SessionId wanted() const { return workspace() ? workspace()->wantedSession() : 0; }
    int rowOf(SessionId session) const;
    SessionInfo infoOf(SessionId session) const;
    QList<SessionRow> arranged() const;
    void becomeByMoves(const QList<SessionRow> &rows);
    void becomeAtOnce(const QList<SessionRow> &rows);

    QList<SessionInfo> m_sessions;
    QList<SessionRow> m_rows;
    bool m_byProject = false;
    bool m_archived = false;
    bool m_loading = true;
    QString m_error;
    int m_newestLoad = 0;
};

} // namespace coppice
