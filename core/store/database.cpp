#include "store/database.h"

#include <QDir>
#include <QScopedValueRollback>

#include <sqlite3.h>

namespace coppice {
namespace {

constexpr int longestWaitMs = 30'000;
constexpr int longestHoldUpMs = 200;

} // namespace

void refuse(ErrorCode code, const QString &message) {
    throw StoreFailure({code, message});
}

Database::Database(const QString &file)
    : m_file(file),
      m_waitingWriters(file),
      m_connection(file.toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX) {
    sqlite3_busy_handler(m_connection.getHandle(), waitForOtherWriter, this);
}

// SQLite's own handler sleeps up to 100 ms at a time, long after the other writer has given way.
int Database::waitForOtherWriter(void *database, int tries) {
    auto *self = static_cast<Database *>(database);
    if (self->m_inTransaction)
        self->m_waitingWriters.join();
    sqlite3_sleep(1);
    return tries < (self->m_holdsUpWriters ? longestHoldUpMs : longestWaitMs) ? 1 : 0;
}

bool Database::emptyLog() {
    const QScopedValueRollback holding(m_holdsUpWriters, true);
    return first("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
}

SQLite::Statement &Database::prepared(std::string_view sql) {
    auto found = m_statements.find(sql);
    if (found == m_statements.end())
        found = m_statements.try_emplace(sql, m_connection, std::string(sql)).first;
    return found->second;
}

Result<void> Database::end(bool commit) {
    m_inTransaction = false;
    const auto keep = [this, lastWorks = std::exchange(m_beforeCommit, {})] {
        for (const auto &work : lastWorks)
            work();
        run("COMMIT");
    };
    Result<void> committed = commit ? watched(keep) : Result<void>();
    if (sqlite3_get_autocommit(m_connection.getHandle()) == 0)
        m_connection.tryExec("ROLLBACK");
    m_waitingWriters.leave();
    return committed;
}

void Database::noteDamage(const SQLite::Exception &exception) {
    if (exception.getErrorCode() == SQLITE_CORRUPT)
        m_damage = explain(exception, m_file);
}

Error Database::explain(const SQLite::Exception &exception, const QString &file) {
    const auto because = [&](const QString &message) {
        return Error{ErrorCode::Storage, message.arg(QDir::toNativeSeparators(file))};
    };
    switch (exception.getErrorCode()) {
    case SQLITE_FULL:
        return because(u"The disk that holds %1 is full. Free some space, then try again."_s);
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
        return because(u"Cannot write to %1. Check that you may write to it and to its folder."_s);
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
        return because(u"The store %1 is damaged, so nothing more is written to it. Put a backup in its place, or move "
                       u"it away to start afresh."_s);
    case SQLITE_BUSY:
        return because(u"Another program has kept %1 locked for too long. Close it, then try again."_s);
    default:
        return {ErrorCode::Storage, u"The store %1 failed: %2."_s.arg(file, QString::fromUtf8(exception.what()))};
    }
}

} // namespace coppice
