#include "ui/sessions/session_keeper.h"

#include "base/futures.h"
#include "checkpoints/purge.h"
#include "engine/engine_thread.h"

namespace coppice {
namespace {

// Well past the time for which an undo is shown.
constexpr std::chrono::milliseconds timeInTrash = std::chrono::minutes(1);

} // namespace

SessionKeeper::SessionKeeper(QObject *parent) : QObject(parent) {
    m_purgeSoon.setSingleShot(true);
    connect(&m_purgeSoon, &QTimer::timeout, this, &SessionKeeper::purge);
    m_purgeSoon.start(timeInTrash / 4); // for what the last run left
}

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
                  m_purgeSoon.start(timeInTrash + std::chrono::seconds(5));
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

void SessionKeeper::purge() {
    const qint64 deletedBy = QDateTime::currentMSecsSinceEpoch() - timeInTrash.count();
    const auto purge = [deletedBy, home = m_workspace->engine().home()](const Store &store) {
        return store.trash().purge(deletedBy).and_then([&](const auto &) { return purgeCheckpoints(home, store); });
    };
    whenReady(m_workspace->engine().read(purge), this, [this](const Result<void> &purged) {
        if (!purged && purged.error().code == ErrorCode::Locked)
            m_purgeSoon.start(timeInTrash);
        else if (!purged)
            emit failed(purged.error().message);
    });
}

} // namespace coppice
