#pragma once

#include "ui/session/session_view_model.h"
#include "ui/tree/tree_layout.h"

#include <QAbstractListModel>
#include <QCache>
#include <QQmlParserStatus>
#include <QTimer>

namespace coppice {

// The rows of a session's tree. They are laid out on a worker, and their words are read when a view asks for them.
class TreeModel : public QAbstractListModel, public QQmlParserStatus {
    Q_OBJECT
    Q_INTERFACES(QQmlParserStatus)
    QML_ELEMENT
    Q_PROPERTY(coppice::SessionViewModel *session MEMBER m_session NOTIFY queryChanged REQUIRED)
    // A TreeFilter.
    Q_PROPERTY(int filter MEMBER m_filter NOTIFY queryChanged)
    Q_PROPERTY(int viewedRow READ viewedRow NOTIFY laidOut)
    Q_PROPERTY(bool hasLabels READ hasLabels NOTIFY laidOut)

public:
    enum Role {
        GraphRole = Qt::UserRole,
        EntryRole,
        HeadlineRole,
        LabelRole,
        CostRole,
        HintRole,
        MineRole,
        FoldedRole
    };

    explicit TreeModel(QObject *parent = nullptr);

    QHash<int, QByteArray> roleNames() const override;
    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    QVariant data(const QModelIndex &index, int role) const override;
    const QList<TreeRow> &rows() const { return m_rows; }

    int viewedRow() const { return m_viewedRow; }
    bool hasLabels() const;
    bool isLayingOut() const { return m_layingOut; }

    Q_INVOKABLE void unfold(int row);
    Q_INVOKABLE void foldAll();
    // The nearest row in that direction at which a branch begins, or `row` if there is none.
    Q_INVOKABLE int nextBranch(int row, int direction) const;

    void classBegin() override {}
    void componentComplete() override;

signals:
    void queryChanged();
    void laidOut();

private:
    template <typename ListModel, typename Row>
    friend void spliceRows(ListModel &model, QList<Row> &rows, qsizetype from, const QList<Row> &fresh);

    void layOut();
    QString headlineOf(const TreeRow &row) const;
    QString hintOf(const TreeRow &row) const;
    void readHeadlines();

    SessionViewModel *m_session = nullptr;
    int m_filter = 0;
    QSet<EntryId> m_unfolded;
    bool m_layingOut = false;
    bool m_stale = false;

    QList<TreeRow> m_rows;
    int m_viewedRow = -1;

    QCache<EntryId, QString> m_headlines;
    mutable QList<EntryId> m_wanted;
    mutable QTimer m_reading;
    bool m_readsHeadlines = false;
};

} // namespace coppice
