#include "store/store.h"

#include "store/database.h"
#include "store/files.h"
#include "store/schema.h"

namespace coppice {

Store::Store(std::unique_ptr<Database> database) : m_database(std::move(database)) {}
Store::Store(Store &&) noexcept = default;
Store &Store::operator=(Store &&) noexcept = default;
Store::~Store() = default;

Result<Store> Store::open(const QString &file) {
    return Database::guarded(file, [&] {
        createPrivately(file);
        auto database = std::make_unique<Database>(file);
        migrate(*database, migrations());
        // FULL also outlasts a power cut.
        database->connection().exec("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
                                    "PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 16000000");
        // For the whole process, so that the caches of the window's several connections do not add up.
        database->connection().exec("PRAGMA soft_heap_limit = 16000000");
        return Store(std::move(database));
    });
}

void Store::keepCacheSmall() const {
    m_database->connection().tryExec("PRAGMA cache_size = -500");
}

QString Store::file() const {
    return m_database->file();
}

Result<void> Store::atomically(const std::function<Result<void>()> &work) const {
    return m_database->write([&] { valueOf(work()); });
}

Result<void> Store::backUp(const QString &file) const {
    return Database::guarded(m_database->file(), [&] { copyStore(*m_database, file); });
}

Result<void> Store::check() const {
    return m_database->write([&] {
        const QString verdict = m_database->first<QString>("PRAGMA integrity_check(1)").value_or(QString());
        if (verdict != u"ok")
            refuse(ErrorCode::Storage, u"The store %1 is damaged: %2"_s.arg(m_database->file(), verdict));
        m_database->run("INSERT INTO search (search) VALUES ('integrity-check')");
    });
}

} // namespace coppice
