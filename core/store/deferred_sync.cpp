#include "store/deferred_sync.h"

#include "store/database.h"

#include <sqlite3.h>

namespace coppice {

DeferredSync::DeferredSync(const Store &store, QObject *parent) : QObject(parent), m_database(*store.m_database) {
    m_due.setSingleShot(true);
    m_due.setInterval(std::chrono::milliseconds(250));
    connect(&m_due, &QTimer::timeout, this, &DeferredSync::sync);
    m_database.connection().tryExec("PRAGMA synchronous = NORMAL");
    sqlite3_commit_hook(
        m_database.connection().getHandle(),
        [](void *timer) {
            if (auto *due = static_cast<QTimer *>(timer); !due->isActive())
                due->start();
            return 0;
        },
        &m_due);
}

DeferredSync::~DeferredSync() {
    sqlite3_commit_hook(m_database.connection().getHandle(), nullptr, nullptr);
    blockSignals(true);
    if (m_due.isActive())
        sync();
}

void DeferredSync::sync() {
    sqlite3_file *log = nullptr;
    sqlite3_file_control(m_database.connection().getHandle(), "main", SQLITE_FCNTL_JOURNAL_POINTER,
                         static_cast<void *>(&log));
    if (log && log->pMethods && log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) != SQLITE_OK)
        emit failed({ErrorCode::Storage, u"The disk did not confirm the last changes to %1."_s.arg(m_database.file())});
}

} // namespace coppice
