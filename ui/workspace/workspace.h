#pragma once

#include "ui/session/session_view_model.h"
#include "ui/workspace/attention.h"
#include "ui/workspace/trash_emptier.h"

namespace coppice {

// The sessions that the window holds open, and the one that it shows.
class Workspace : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Handed to the main view")
    Q_PROPERTY(coppice::SessionViewModel *current READ current NOTIFY currentChanged)
    // The session that was asked for, which may still be opening; 0 for none.
    Q_PROPERTY(int wantedSession READ wantedSession NOTIFY wantedSessionChanged)
    Q_PROPERTY(QString openError READ openError NOTIFY wantedSessionChanged)
    Q_PROPERTY(coppice::Attention *attention READ attention CONSTANT)
    Q_PROPERTY(coppice::TrashEmptier *trashEmptier READ trashEmptier CONSTANT)

public:
    explicit Workspace(EngineThread &engine, QObject *parent = nullptr);

    EngineThread &engine() const { return m_engine; }
    SessionViewModel *current() const { return m_current; }
    SessionId wantedSession() const { return m_wanted; }
    QString openError() const { return m_openError; }
    Attention *attention() { return &m_attention; }
    TrashEmptier *trashEmptier() { return &m_trashEmptier; }
    // Null unless the session is open.
    SessionViewModel *find(SessionId session) const;

    // Shows the session, scrolled to `entry` if one is given.
    Q_INVOKABLE void openSession(int session, int entry = noEntry);
    // Shows no session. Those that are working go on.
    Q_INVOKABLE void leaveSession();
    // Stops the session's work and gives up its lock.
    void closeSession(SessionId session);
    // To be called after sessions were added or changed in the store, as by an import or a fork.
    void refreshSessions() { emit sessionsChanged(); }

signals:
    void currentChanged();
    void wantedSessionChanged();
    // Also when the session was on show already.
    void sessionRequested();
    void sessionsChanged();
    // For each open session, after its view-model has taken the event in.
    void happened(coppice::SessionViewModel *session, const coppice::event::Event &event);

private:
    void receive(SessionId session, const event::Event &event);
    void want(SessionId session);
    void show(SessionViewModel *session);
    void closeIdleSessions();

    EngineThread &m_engine;
    QList<SessionViewModel *> m_open; // the most recently shown first
    SessionViewModel *m_current = nullptr;
    SessionId m_wanted = 0;
    EntryId m_wantedEntry = noEntry;
    QString m_openError;
    Attention m_attention{this};
    TrashEmptier m_trashEmptier{m_engine, this};
};

} // namespace coppice
