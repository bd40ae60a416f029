#pragma once

#include "ui/session/session_view_model.h"
#include "ui/transcript/live_rows.h"
#include "ui/transcript/path_window.h"

#include <QAbstractListModel>
#include <QQmlParserStatus>
#include <QTimer>

namespace coppice {

// The rows of a path, near where the reader is. The view says what it shows through look(), and rows come and go.
class TranscriptModel : public QAbstractListModel, public QQmlParserStatus {
    Q_OBJECT
    Q_INTERFACES(QQmlParserStatus)
    QML_ELEMENT
    Q_PROPERTY(coppice::SessionViewModel *session MEMBER m_session NOTIFY sourceChanged REQUIRED)
    // With these two the model shows only what the path to `tip` does not share with the path to `apartFrom`.
    // Without, it follows the session.
    Q_PROPERTY(int tip MEMBER m_tip NOTIFY stretchChanged)
    Q_PROPERTY(int apartFrom MEMBER m_apartFrom NOTIFY stretchChanged)
    // While set, no row is dropped: a selection may reach it.
    Q_PROPERTY(bool keepsRows MEMBER m_keepsRows NOTIFY sourceChanged)

    Q_PROPERTY(bool loading READ isLoading NOTIFY windowChanged)
    Q_PROPERTY(QString error MEMBER m_error NOTIFY windowChanged)
    // The shares of the path, from 0 to 1, at which the rows begin and end.
    Q_PROPERTY(double startShare READ startShare NOTIFY windowChanged)
    Q_PROPERTY(double endShare READ endShare NOTIFY windowChanged)

public:
    explicit TranscriptModel(QObject *parent = nullptr);

    QHash<int, QByteArray> roleNames() const override;
    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    QVariant data(const QModelIndex &index, int role) const override;
    const TranscriptRows &rows() const { return m_rows; }

    bool isLoading() const { return m_window && m_window->isLoading() && m_error.isEmpty(); }
    double startShare() const { return m_window ? shareOf(m_window->first()) : 0; }
    double endShare() const { return m_window && !m_window->reachesEnd() ? shareOf(m_window->end()) : 1; }

    Q_INVOKABLE void look(int firstRow, int lastRow);
    Q_INVOKABLE void jumpToShare(double share);
    Q_INVOKABLE void toggle(int row);
    // Shows the branch `steps` after the present one, at the branch point at or above `row`.
    Q_INVOKABLE void switchBranch(int row, int steps);
    Q_INVOKABLE int firstRowOf(int entry) const;
    Q_INVOKABLE int lastRowOf(int entry) const;

    void classBegin() override {}
    void componentComplete() override;

signals:
    void sourceChanged();
    void stretchChanged();
    void windowChanged();
    // The view should show this row, or the end if it is -1.
    void jumped(int row);
    void revealed(int row);
    void prepended(int rows);
    void requestSent();

private:
    template <typename ListModel, typename Row>
    friend void spliceRows(ListModel &model, QList<Row> &rows, qsizetype from, const QList<Row> &fresh);

    void showStretch();
    void followSession();
    void followView();
    void reveal(EntryId entry);
    void arrive(EntryId target);

    double shareOf(qsizetype place) const;
    bool showsLeaf() const;
    // After a change that may touch any row; publish() alone writes only new passages.
    void rewrite();
    void publish();
    void restartLive();
    void advanceLive();
    void dropDistantPassages(int firstRow, int lastRow);

    SessionViewModel *m_session = nullptr;
    int m_tip = noEntry;
    int m_apartFrom = noEntry;
    bool m_keepsRows = false;
    QString m_error;

    PathWindow *m_window = nullptr;
    Forks m_forks;
    QSet<FoldKey> m_opened;
    EntryPtr m_newest;
    EntryId m_revealed = noEntry;
    bool m_switching = false;

    LiveRows m_live;
    QTimer m_nextFrame;
    TranscriptRows m_rows;
    qsizetype m_storedRows = 0; // the live ones follow
};

} // namespace coppice
