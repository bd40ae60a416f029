#pragma once

#include "ui/workspace/workspace.h"

namespace coppice {

// Renames, pins, archives and deletes sessions.
class SessionKeeper : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::Workspace *workspace MEMBER m_workspace REQUIRED)

public:
    using QObject::QObject;

    Q_INVOKABLE void rename(int session, const QString &title);
    Q_INVOKABLE void setPinned(int session, bool pinned);
    Q_INVOKABLE void setArchived(int session, bool archived);
    Q_INVOKABLE void remove(int session);
    Q_INVOKABLE void restore(int session);

signals:
    void removed(int session);
    void failed(const QString &message);

private:
    void change(std::function<Result<void>(const Store &)> write, std::function<void()> then = {});

    Workspace *m_workspace = nullptr;
    QHash<SessionId, Deletion> m_deletions;
};

} // namespace coppice
