#include "ui/sessions/session_keeper.h"

#include "base/futures.h"
#include "engine/engine_thread.h"

namespace coppice {

void SessionKeeper::rename(int session, const QString &title) {
    const QString name = title.simplified();
    change([=](const Store &store) { return store.sessions().setTitle(session, name); },
           [=, this] {
               if (SessionViewModel *open = m_workspace->find(session))
                   open->receive(event::Titled{name});
           });
}

void SessionKeeper::setPinned(int session, bool pinned) {
    change([=](const Store &store) { return store.sessions().setPinned(session, pinned); });
}

void SessionKeeper::setArchived(int session, bool archived) {
    change([=](const Store &store) { return store.sessions().setArchived(session, archived); });
}

void SessionKeeper::remove(int session) {
    if (const SessionViewModel *open = m_workspace->find(session); open && open->isReadOnly()) {
        emit failed(tr("This session is open in another Coppice. Close it there first."));
        return;
    }
    m_workspace->closeSession(session);
    whenReady(m_workspace->engine().call([=](Engine &engine) { return engine.store().trash().deleteSession(session); }),
              this, [=, this](const Result<Deletion> &deletion) {
                  if (!deletion) {
                      emit failed(deletion.error().message);
                      return;
                  }
                  m_deletions[session] = *deletion;
                  m_workspace->trashEmptier()->emptySoon();
                  m_workspace->refreshSessions();
                  emit removed(session);
              });
}

void SessionKeeper::restore(int session) {
    change([deletion = m_deletions.take(session)](const Store &store) { return store.trash().undo(deletion); },
           [=, this] { m_workspace->openSession(session); });
}

void SessionKeeper::change(std::function<Result<void>(const Store &)> write, std::function<void()> then) {
    whenReady(m_workspace->engine().call([write = std::move(write)](Engine &engine) { return write(engine.store()); }),
              this, [this, then = std::move(then)](const Result<void> &written) {
                  if (!written)
                      emit failed(written.error().message);
                  else if (then)
                      then();
                  m_workspace->refreshSessions();
              });
}

} // namespace coppice
