#pragma once

#include "ui/workspace/workspace_list.h"

namespace coppice {

// The hits for what is typed. One search runs at a time, and what was typed meanwhile is searched next.
class SearchModel : public coppice::WorkspaceList {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString text MEMBER m_text NOTIFY queryChanged)
    // 0 searches all sessions, and their titles too.
    Q_PROPERTY(int session MEMBER m_session NOTIFY queryChanged)
    Q_PROPERTY(bool searching READ isSearching NOTIFY stateChanged)
    Q_PROPERTY(QString error READ error NOTIFY stateChanged)

public:
    enum Role { TitleRole = Qt::UserRole, DetailRole, ExcerptRole, MatchStartRole, MatchLengthRole };

    explicit SearchModel(QObject *parent = nullptr);

    QHash<int, QByteArray> roleNames() const override;
    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_hits.size()); }
    QVariant data(const QModelIndex &index, int role) const override;
    bool canFetchMore(const QModelIndex &parent) const override { return !parent.isValid() && m_hasMore; }
    void fetchMore(const QModelIndex &parent) override;

    bool isSearching() const { return m_searching; }
    QString error() const { return m_error; }

    Q_INVOKABLE void search();
    Q_INVOKABLE void open(int row);

signals:
    void queryChanged();
    void stateChanged();

private:
    void showHits(const QList<SearchHit> &hits);

    QString m_text;
    int m_session = 0;
    qsizetype m_limit = 0;
    QList<SearchHit> m_hits;
    bool m_hasMore = false;
    bool m_searching = false;
    bool m_outdated = false;
    QString m_error;
};

} // namespace coppice
