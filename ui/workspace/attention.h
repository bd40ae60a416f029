#pragma once

#include "ui/session/session_view_model.h"

namespace coppice {

// Which sessions are working, and which need the user or have ended out of their sight.
class Attention : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of the workspace")
    Q_PROPERTY(bool windowActive MEMBER m_windowActive WRITE setWindowActive NOTIFY windowActiveChanged)
    Q_PROPERTY(int working READ working NOTIFY markChanged)

public:
    enum Mark { Nothing, Working, NeedsApproval, Finished, Failed };
    Q_ENUM(Mark)

    using QObject::QObject;

    Mark markOf(SessionId session) const { return m_marks.value(session, Nothing); }
    // How many sessions have a turn running.
    int working() const;

    void setWindowActive(bool active);
    void setShown(SessionId session);
    void receive(SessionViewModel &session, const event::Event &event);
    void forget(SessionId session) { setMark(session, Nothing); }

signals:
    void windowActiveChanged();
    void markChanged(int session);
    // Plain text for the desktop to show.
    void noticeWanted(const QString &title, const QString &body);

private:
    bool isInSight(SessionId session) const { return m_windowActive && session == m_shown; }
    void setMark(SessionId session, Mark mark);
    void markAsSeen();

    QHash<SessionId, Mark> m_marks;
    QSet<SessionId> m_failedTurns;
    SessionId m_shown = 0;
    bool m_windowActive = true;
};

} // namespace coppice
