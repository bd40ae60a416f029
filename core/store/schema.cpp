#include "store/schema.h"

#include "store/database.h"
#include "store/files.h"

#include <QFile>
#include <QLockFile>

namespace coppice {
namespace {

constexpr int applicationId = 0x436F7070; // "Copp"

// A column named "key" holds keyOf(session, entry).
constexpr const char *version1 = R"(
CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL DEFAULT '', folder TEXT NOT NULL, project TEXT NOT NULL,
    leaf INTEGER NOT NULL DEFAULT 0, last_entry INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL, deleted_at INTEGER,
    pinned INTEGER NOT NULL DEFAULT 0, archived INTEGER NOT NULL DEFAULT 0, source TEXT NOT NULL DEFAULT '',
    forked_from INTEGER NOT NULL DEFAULT 0, forked_at INTEGER NOT NULL DEFAULT 0,
    caller INTEGER NOT NULL DEFAULT 0, called_at INTEGER NOT NULL DEFAULT 0);
CREATE TABLE origins (hash BLOB PRIMARY KEY, session INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE imported_files (path INTEGER PRIMARY KEY, state INTEGER NOT NULL);
CREATE TABLE imported_marks (session INTEGER NOT NULL, marks BLOB NOT NULL);
CREATE INDEX imported_marks_by_session ON imported_marks (session);
CREATE TABLE drafts (session INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE draft_attachments (session INTEGER PRIMARY KEY, json BLOB NOT NULL);

CREATE TABLE blobs (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, zstd BLOB NOT NULL);
CREATE TABLE entries (
    key INTEGER PRIMARY KEY, parent INTEGER NOT NULL, kind INTEGER NOT NULL, marks INTEGER NOT NULL,
    bytes INTEGER NOT NULL, time INTEGER NOT NULL, body INTEGER NOT NULL, deleted_at INTEGER);
CREATE INDEX deleted_entries ON entries (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE TABLE spills (key INTEGER, blob INTEGER, PRIMARY KEY (key, blob)) WITHOUT ROWID;
CREATE TABLE labels (key INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE pins (key INTEGER PRIMARY KEY);
CREATE TABLE prepared_rewrites (key INTEGER PRIMARY KEY, json BLOB NOT NULL);
CREATE VIRTUAL TABLE search USING fts5 (
    terms, content = '', detail = none, columnsize = 0, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO search (search, rank) VALUES ('automerge', 16), ('crisismerge', 32), ('hashsize', 4000000);

CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY, project TEXT, service TEXT, model TEXT, purpose INTEGER, subscription INTEGER,
    UNIQUE (project, service, model, purpose, subscription));
CREATE TABLE rates (
    id INTEGER PRIMARY KEY, input REAL, output REAL, cache_read REAL, cache_write REAL, cache_write_long REAL,
    UNIQUE (input, output, cache_read, cache_write, cache_write_long));
CREATE TABLE requests (
    id INTEGER PRIMARY KEY, key INTEGER NOT NULL, produced INTEGER, time INTEGER, account INTEGER, rates INTEGER,
    outcome INTEGER, uncached_input INTEGER, cache_read INTEGER, cache_write INTEGER, cache_write_long INTEGER,
    output INTEGER, cache_reported INTEGER, reported_dollars REAL, estimated INTEGER, first_token_ms INTEGER,
    total_ms INTEGER, prompt_hash INTEGER, prompt_messages INTEGER, origin INTEGER, cost INTEGER,
    break_cause INTEGER, break_where TEXT, break_offset INTEGER, break_tokens INTEGER, break_earlier_leaf INTEGER,
    break_cost INTEGER, max_output INTEGER, reused_messages INTEGER);
CREATE INDEX requests_by_leaf ON requests (key);
CREATE UNIQUE INDEX imported_requests ON requests (origin) WHERE origin IS NOT NULL;
CREATE INDEX unpriced_requests ON requests (account, key) WHERE rates IS NULL;
CREATE INDEX dearest_breaks ON requests (break_cost, break_tokens, time, account) WHERE break_cause IS NOT NULL;
CREATE TABLE departures (
    request INTEGER, place INTEGER, body INTEGER NOT NULL, PRIMARY KEY (request, place)) WITHOUT ROWID;
CREATE TABLE quotations (request INTEGER PRIMARY KEY, at INTEGER, start INTEGER, bytes INTEGER);
CREATE TABLE spend (
    quarter_hour INTEGER, session INTEGER, account INTEGER, break_cause INTEGER, totals BLOB NOT NULL,
    PRIMARY KEY (quarter_hour, session, account, break_cause)) WITHOUT ROWID;
CREATE INDEX spend_by_session ON spend (session);
)";

qint64 checkedVersion(Database &database, qsizetype newest) {
    Query header = database.query("SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) "
                                  "FROM pragma_user_version, pragma_application_id");
    header.next();
    const qint64 version = header.take();
    const bool isOurs = header.take() == applicationId;
    if (version < 0 || (!isOurs && (version > 0 || header.take() > 0)))
        refuse(ErrorCode::Storage, u"%1 is not a store of Coppice, and was left as it is."_s.arg(database.file()));
    if (version > newest)
        refuse(ErrorCode::Storage,
               u"The store %1 was written by a newer Coppice, and was left as it is. Update Coppice to open it."_s.arg(
                   database.file()));
    return version;
}

void upgrade(Database &database, const QList<const char *> &scripts) {
    QLockFile lock(database.file() + u".migrating"_s);
    lock.setStaleLockTime(0); // a long migration is not a dead one
    if (!lock.lock())
        refuse(ErrorCode::Storage, u"Cannot write to the folder of %1."_s.arg(database.file()));
    const qint64 version = checkedVersion(database, scripts.size());
    if (version == scripts.size())
        return;
    if (version > 0) {
        const QString backup = u"%1.v%2.backup"_s.arg(database.file(), QString::number(version));
        QFile::remove(backup); // of an attempt that changed nothing
        copyStore(database, backup);
    }
    database.connection().exec("PRAGMA journal_mode = WAL");
    valueOf(database.write([&] {
        for (const char *script : scripts.mid(version))
            database.connection().exec(script);
        database.connection().exec(u"PRAGMA application_id = %1; PRAGMA user_version = %2"_s.arg(applicationId)
                                       .arg(scripts.size())
                                       .toStdString());
    }));
}

} // namespace

const QList<const char *> &migrations() {
    static const QList<const char *> scripts{version1};
    return scripts;
}

void migrate(Database &database, const QList<const char *> &scripts) {
    if (checkedVersion(database, scripts.size()) < scripts.size())
        upgrade(database, scripts);
}

} // namespace coppice
