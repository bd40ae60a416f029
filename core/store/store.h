#pragma once

#include "session/tree.h"

#include <QHash>
#include <QSet>

namespace coppice {

class Database;

struct SessionInfo {
    SessionId id = 0;
    QString title;
    QString folder; // empty for a plain chat
    EntryId leaf = noEntry;
    EntryId lastEntry = noEntry; // the highest id ever given, deleted entries included
    qint64 updatedAt = 0;
};

// What lives beside the trees.
class Sessions {
public:
    explicit Sessions(Database &database) : m_database(database) {}

    Result<SessionId> create(const QString &folder);
    Result<SessionInfo> find(SessionId session) const;
    // Newest first.
    Result<QList<SessionInfo>> list() const;
    Result<void> setTitle(SessionId session, const QString &title);
    Result<void> setLeaf(SessionId session, EntryId leaf);

    // Messages that outlast every compaction word for word.
    Result<QSet<EntryId>> pins(SessionId session) const;
    Result<void> setPinned(SessionId session, EntryId entry, bool pinned);

private:
    Database &m_database;
};

class Entries {
public:
    explicit Entries(Database &database) : m_database(database) {}

    // In one transaction: stores the entry and the whole text of each of its spills, indexes it for search, and makes
    // it the session's leaf.
    Result<void> append(SessionId session, const Entry &entry, const QList<Utf8> &spilled = {});

    Result<Tree> tree(SessionId session) const;
    // In the order of `ids`.
    Result<QList<EntryPtr>> load(SessionId session, const QList<EntryId> &ids) const;
    Result<Utf8> spilled(const Spill &spill) const;

private:
    Database &m_database;
};

// Rewrites that are prepared but not applied, each under the last entry that it covers.
class PreparedRewrites {
public:
    explicit PreparedRewrites(Database &database) : m_database(database) {}

    Result<QHash<EntryId, Rewrite>> of(SessionId session) const;
    Result<void> put(SessionId session, EntryId lastCovered, const Rewrite &rewrite);
    Result<void> drop(SessionId session, EntryId lastCovered);

private:
    Database &m_database;
};

// Small things learnt about the world, such as a server's cache profile. They hold no text of a session.
class Facts {
public:
    explicit Facts(Database &database) : m_database(database) {}

    // Empty if there is none.
    Result<QByteArray> get(const QString &key) const;
    Result<void> put(const QString &key, const QByteArray &value);

private:
    Database &m_database;
};

// One connection to the SQLite file, for use by one thread at a time.
class Store {
public:
    static Result<Store> open(const QString &file);

    Store(Store &&) noexcept;
    Store &operator=(Store &&) noexcept;
    ~Store();

    Sessions sessions() const { return Sessions(*m_database); }
    Entries entries() const { return Entries(*m_database); }
    PreparedRewrites preparedRewrites() const { return PreparedRewrites(*m_database); }
    Facts facts() const { return Facts(*m_database); }

private:
    explicit Store(std::unique_ptr<Database> database);

    std::unique_ptr<Database> m_database;
};

} // namespace coppice
