#include "ui/workspace/workspace.h"

#include "base/futures.h"
#include "engine/engine_thread.h"

namespace coppice {
namespace {

// So many stay open though idle, which makes going back instant and keeps their caches alive.
constexpr qsizetype keptOpen = 3;

} // namespace

Workspace::Workspace(EngineThread &engine, QObject *parent) : QObject(parent), m_engine(engine) {
    connect(&engine, &EngineThread::happened, this, &Workspace::receive);
}

SessionViewModel *Workspace::find(SessionId session) const {
    const auto found = std::ranges::find(m_open, session, &SessionViewModel::id);
    return found == m_open.end() ? nullptr : *found;
}

void Workspace::openSession(int session, int entry) {
    want(session);
    m_wantedEntry = entry;
    emit sessionRequested();
    SessionViewModel *open = find(session);
    if (open)
        show(open);
    if (open && !open->isReadOnly())
        return;
    if (open) // the other process may have let go since
        m_engine.call([session](Engine &engine) { engine.close(session); });
    whenReady(m_engine.call([session](Engine &engine) { return engine.open(session); }), this,
              [this, session](const Result<void> &opened) {
                  if (opened || session != m_wanted)
                      return;
                  show(nullptr);
                  m_openError = opened.error().message;
                  emit wantedSessionChanged();
              });
}

void Workspace::leaveSession() {
    want(0);
    show(nullptr);
}

void Workspace::closeSession(SessionId session) {
    if (session == m_wanted)
        leaveSession();
    SessionViewModel *open = find(session);
    if (!open)
        return;
    if (open == m_current)
        show(nullptr);
    m_open.removeOne(open);
    m_attention.forget(session);
    open->deleteLater();
    m_engine.call([session](Engine &engine) { engine.close(session); });
}

void Workspace::receive(SessionId session, const event::Event &event) {
    SessionViewModel *open = find(session);
    const bool isNew = !open && std::holds_alternative<event::Opened>(event);
    if (isNew) {
        open = new SessionViewModel(m_engine, session, this);
        m_open += open;
    }
    if (!open)
        return;
    open->receive(event);
    m_attention.receive(*open, event);
    if (isNew && session == m_wanted)
        show(open);
    emit happened(open, event);
}

void Workspace::want(SessionId session) {
    m_wanted = session;
    m_openError.clear();
    emit wantedSessionChanged();
}

void Workspace::show(SessionViewModel *session) {
    if (std::exchange(m_current, session) != session)
        emit currentChanged();
    m_attention.setShown(session ? session->id() : 0);
    if (!session)
        return;
    m_open.move(m_open.indexOf(session), 0);
    session->reveal(int(std::exchange(m_wantedEntry, noEntry)));
    closeIdleSessions();
}

void Workspace::closeIdleSessions() {
    for (SessionViewModel *session : m_open.mid(keptOpen))
        if (m_attention.markOf(session->id()) == Attention::Nothing && !session->context()->isWorking())
            closeSession(session->id());
}

} // namespace coppice
