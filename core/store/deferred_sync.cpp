#include "store/deferred_sync.h"

#include "store/database.h"

#include <sqlite3.h>

namespace coppice {

DeferredSync::DeferredSync(const Store &store, QObject *parent) : QObject(parent), m_writer(*store.m_database) {
    m_worker.setMaxThreadCount(1);
    m_due.setSingleShot(true);
    m_due.setInterval(std::chrono::milliseconds(250));
    connect(&m_due, &QTimer::timeout, this, &DeferredSync::startSync);
    m_writer.connection().tryExec("PRAGMA synchronous = NORMAL");
    // This takes the place of SQLite's own checkpoints.
    const auto committed = [](void *owner, sqlite3 *, const char *, int loggedPages) {
        auto *self = static_cast<DeferredSync *>(owner);
        self->m_loggedPages = loggedPages;
        if (!self->m_due.isActive())
            self->m_due.start();
        return SQLITE_OK;
    };
    sqlite3_wal_hook(m_writer.connection().getHandle(), committed, this);
}

DeferredSync::~DeferredSync() {
    sqlite3_wal_hook(m_writer.connection().getHandle(), nullptr, nullptr);
    if (m_due.isActive())
        startSync();
    m_worker.waitForDone();
}

void DeferredSync::startSync() {
    m_worker.start([this, loggedPages = m_loggedPages] {
        if (const auto synced = Database::guarded(m_writer.file(), [&] { sync(loggedPages); }); !synced)
            emit failed(synced.error());
    });
}

void DeferredSync::sync(int loggedPages) {
    constexpr int longestLog = 1000; // pages, as by default
    if (!m_syncer)
        m_syncer = std::make_unique<Database>(m_writer.file());
    m_syncer->run("PRAGMA user_version"); // a connection opens the log when it first reads
    sqlite3_file *log = nullptr;
    sqlite3_file_control(m_syncer->connection().getHandle(), "main", SQLITE_FCNTL_JOURNAL_POINTER,
                         static_cast<void *>(&log));
    if (log->pMethods && log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) != SQLITE_OK)
        refuse(ErrorCode::Storage, u"The disk did not confirm the last changes to %1."_s.arg(m_writer.file()));
    if (loggedPages >= longestLog)
        m_syncer->run("PRAGMA wal_checkpoint(PASSIVE)");
}

} // namespace coppice
