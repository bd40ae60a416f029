#include "store/checkpoints/checkpoint_store.h"

#include "store/blobs.h"
#include "store/files.h"
#include "store/schema.h"

namespace coppice {
namespace {

constexpr const char *checkpointSchema = R"(
CREATE TABLE blobs (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, zstd BLOB NOT NULL);
CREATE TABLE listings (folder BLOB NOT NULL UNIQUE, listing BLOB NOT NULL);
CREATE TABLE checkpoints (
    id INTEGER PRIMARY KEY, family INTEGER NOT NULL, session INTEGER NOT NULL, entry INTEGER NOT NULL,
    parent INTEGER NOT NULL, restored INTEGER, unfinished INTEGER NOT NULL);
CREATE TABLE changes (
    checkpoint INTEGER, path BLOB, old BLOB NOT NULL, old_mode INTEGER NOT NULL, new BLOB NOT NULL,
    new_mode INTEGER NOT NULL, PRIMARY KEY (checkpoint, path)) WITHOUT ROWID;
)";

Hash takeHash(Query &row) {
    return Hash::fromHex(row.take<QByteArray>().toHex());
}

Checkpoint takeCheckpoint(Query &row) {
    Checkpoint taken;
    row.takeInto(taken.id, taken.family, taken.session, taken.entry, taken.parent, taken.restored, taken.unfinished);
    return taken;
}

} // namespace

CheckpointStore::CheckpointStore(std::unique_ptr<Database> database) : m_database(std::move(database)) {}
CheckpointStore::CheckpointStore(CheckpointStore &&) noexcept = default;
CheckpointStore &CheckpointStore::operator=(CheckpointStore &&) noexcept = default;
CheckpointStore::~CheckpointStore() = default;

Result<CheckpointStore> CheckpointStore::open(const QString &file) {
    return Database::guarded(file, [&] {
        createPrivately(file);
        auto database = std::make_unique<Database>(file);
        migrate(*database, {checkpointSchema});
        database->connection().exec("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
                                    "PRAGMA cache_size = -500; PRAGMA journal_size_limit = 16000000");
        return CheckpointStore(std::move(database));
    });
}

Result<void> CheckpointStore::atomically(const std::function<Result<void>()> &work) const {
    return m_database->write([&] { valueOf(work()); });
}

Result<Hash> CheckpointStore::keep(const QByteArray &content) const {
    return m_database->write([&] {
        const Hash hash = Hash::of(content);
        if (!m_database->first("SELECT 1 FROM blobs WHERE hash = ?", bytesOf(hash)))
            putBlob(*m_database, PackedBlob::of(content));
        return hash;
    });
}

Result<QByteArray> CheckpointStore::content(const Hash &hash) const {
    return m_database->read([&] { return getBlob(*m_database, hash); });
}

Result<Listings> CheckpointStore::listings() const {
    return m_database->read([&] {
        Listings found;
        for (Query rows = m_database->query("SELECT folder, listing FROM listings"); rows.next();) {
            const auto folder = rows.take<QByteArray>();
            found.insert(folder, rows.take<QByteArray>());
        }
        return found;
    });
}

Result<void> CheckpointStore::putListing(const QByteArray &folder, const QByteArray &listing) const {
    return m_database->write([&] {
        if (listing.isEmpty())
            m_database->run("DELETE FROM listings WHERE folder = ?", folder);
        else
            m_database->run("INSERT INTO listings VALUES (?, ?) ON CONFLICT DO UPDATE SET listing = excluded.listing",
                            folder, listing);
    });
}

Result<SessionId> CheckpointStore::familyOf(SessionId session) const {
    return m_database->read(
        [&] { return m_database->first("SELECT family FROM checkpoints WHERE session = ?", session).value_or(0); });
}

Result<QList<Checkpoint>> CheckpointStore::checkpoints(SessionId family) const {
    return m_database->read([&] {
        QList<Checkpoint> found;
        for (Query rows = m_database->query("SELECT * FROM checkpoints WHERE ? IN (0, family) ORDER BY id", family);
             rows.next();)
            found += takeCheckpoint(rows);
        return found;
    });
}

Result<Checkpoint> CheckpointStore::newest(SessionId family) const {
    return m_database->read([&] {
        Query row = m_database->query("SELECT * FROM checkpoints WHERE family = ? ORDER BY id DESC", family);
        return row.next() ? takeCheckpoint(row) : Checkpoint();
    });
}

Result<QList<FileChange>> CheckpointStore::changesOf(qint64 checkpoint) const {
    return m_database->read([&] {
        QList<FileChange> found;
        for (Query rows = m_database->query(
                 "SELECT path, old, old_mode, new, new_mode FROM changes WHERE checkpoint = ?", checkpoint);
             rows.next();)
            found += FileChange{rows.take<QByteArray>(),
                                {takeHash(rows), rows.take<quint32>()},
                                {takeHash(rows), rows.take<quint32>()}};
        return found;
    });
}

Result<qint64> CheckpointStore::add(const Checkpoint &checkpoint, const QList<FileChange> &changes) const {
    return m_database->write([&] {
        const qint64 parent = valueOf(newest(checkpoint.family)).outcome();
        const qint64 id = m_database->insert("INSERT INTO checkpoints VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                                             checkpoint.family, checkpoint.session, checkpoint.entry, parent,
                                             checkpoint.restored, checkpoint.unfinished);
        for (const auto &[path, before, after] : changes)
            m_database->run("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)", id, path, bytesOf(before.content),
                            before.mode, bytesOf(after.content), after.mode);
        return id;
    });
}

Result<void> CheckpointStore::setUnfinished(qint64 checkpoint, bool unfinished) const {
    return m_database->write(
        [&] { m_database->run("UPDATE checkpoints SET unfinished = ? WHERE id = ?", unfinished, checkpoint); });
}

Result<void> CheckpointStore::remove(qint64 checkpoint) const {
    return m_database->write([&] {
        m_database->run("DELETE FROM changes WHERE checkpoint = ?", checkpoint);
        m_database->run("DELETE FROM checkpoints WHERE id = ?", checkpoint);
    });
}

Result<void> CheckpointStore::flush() const {
    return Database::guarded(m_database->file(), [&] { m_database->run("PRAGMA wal_checkpoint(TRUNCATE)"); });
}

Result<void> CheckpointStore::purge(const QList<qint64> &checkpoints) const {
    return m_database->write([&] {
        for (const qint64 checkpoint : checkpoints) {
            m_database->run("DELETE FROM changes WHERE checkpoint = ?", checkpoint);
            m_database->run("UPDATE checkpoints SET entry = 0, unfinished = 0 WHERE id = ?", checkpoint);
        }
        m_database->run("DELETE FROM listings");
        m_database->run("DELETE FROM blobs WHERE hash NOT IN (SELECT old FROM changes UNION SELECT new FROM changes)");
    });
}

} // namespace coppice
