#include "store/deferred_sync.h"

#include "store/database.h"

#include <sqlite3.h>

namespace coppice {

DeferredSync::DeferredSync(const Store &store, QObject *parent, int mostLoggedPages)
    : QObject(parent), m_writer(*store.m_database), m_mostLoggedPages(mostLoggedPages) {
    m_worker.setMaxThreadCount(1);
    m_writer.connection().tryExec("PRAGMA synchronous = NORMAL");
    // This takes the place of SQLite's own checkpoints.
    const auto hook = [](void *owner, sqlite3 *, const char *, int loggedPages) {
        static_cast<DeferredSync *>(owner)->committed(loggedPages);
        return SQLITE_OK;
    };
    sqlite3_wal_hook(m_writer.connection().getHandle(), hook, this);
}

DeferredSync::~DeferredSync() {
    sqlite3_wal_hook(m_writer.connection().getHandle(), nullptr, nullptr);
    catchUp();
}

void DeferredSync::committed(int loggedPages) {
    constexpr int delayMs = 250;
    m_loggedPages = loggedPages;
    if (!m_isDue.exchange(true)) {
        m_worker.start([this] {
            m_hurry.tryAcquire(1, delayMs);
            m_isDue = false;
            if (const auto synced = Database::guarded(m_writer.file(), [&] { sync(m_loggedPages); }); !synced)
                emit failed(synced.error());
        });
    }
    if (loggedPages > m_mostLoggedPages)
        catchUp();
}

void DeferredSync::catchUp() {
    m_hurry.release();
    m_worker.waitForDone();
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
