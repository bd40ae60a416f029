#pragma once

#include "ui/composer/draft.h"
#include "ui/session/session_view_model.h"

namespace coppice {

// The messages that wait for the running turn.
class QueueModel : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::SessionViewModel *session MEMBER m_session WRITE setSession REQUIRED)

public:
    enum Role { PreviewRole = Qt::UserRole, SteersRole };

    using QAbstractListModel::QAbstractListModel;

    QHash<int, QByteArray> roleNames() const override { return {{PreviewRole, "preview"}, {SteersRole, "steers"}}; }
    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_queue.size()); }
    QVariant data(const QModelIndex &index, int role) const override;

    void setSession(SessionViewModel *session);

    Q_INVOKABLE void remove(int row);
    Q_INVOKABLE void moveUp(int row);
    Q_INVOKABLE void setSteers(int row, bool steers);
    Q_INVOKABLE void takeBack(int row, coppice::Draft *draft);

private:
    bool has(int row) const { return row >= 0 && row < m_queue.size(); }
    void follow();

    SessionViewModel *m_session = nullptr;
    QList<event::QueuedMessage> m_queue;
};

} // namespace coppice
