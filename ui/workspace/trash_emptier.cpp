#include "ui/workspace/trash_emptier.h"

#include "base/futures.h"
#include "checkpoints/purge.h"
#include "engine/engine_thread.h"

namespace coppice {

TrashEmptier::TrashEmptier(EngineThread &engine, QObject *parent) : QObject(parent), m_engine(engine) {
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout(this, &TrashEmptier::empty);
    // For what the last run left, be it long ago or just now.
    QTimer::singleShot(m_timeInTrash / 4, this, &TrashEmptier::empty);
    emptySoon();
}

void TrashEmptier::emptySoon() {
    m_soon.start(m_timeInTrash * 11 / 10); // a timer may be 5 % early
}

void TrashEmptier::empty() {
    const qint64 deletedBy = QDateTime::currentMSecsSinceEpoch() - m_timeInTrash.count();
    const auto purge = [deletedBy, home = m_engine.home()](const Store &store) {
        return store.trash().purge(deletedBy).and_then([&](const auto &) { return purgeCheckpoints(home, store); });
    };
    whenReady(m_engine.read(purge), this, [this](const Result<void> &purged) {
        if (!purged && purged.error().code == ErrorCode::Locked)
            emptySoon();
        else if (!purged)
            emit failed(purged.error().message);
    });
}

} // namespace coppice
