#pragma once

#include "session/tree.h"

namespace coppice {

class Database;

struct PackedBlob {
    Hash hash;
    QByteArray compressed;

    static PackedBlob of(const QByteArray &bytes);
};

// An entry with the costly part of storing it done. That needs no connection, so an import does it on its workers.
struct PackedEntry {
    Node node;
    qint64 time = 0;
    PackedBlob body;
    QList<PackedBlob> spills;
    Utf8 terms;

    // `spilled` holds the whole text of each of the entry's spills.
    static PackedEntry of(const Entry &entry, const QList<Utf8> &spilled = {});
};

class Entries {
public:
    explicit Entries(Database &database) : m_database(database) {}

    // In one transaction: stores the entry and the whole text of each of its spills, indexes it for search, and makes
    // it the session's leaf. Its id must be above the session's `lastEntry`, and its parent must be there.
    Result<void> append(SessionId session, const Entry &entry, const QList<Utf8> &spilled = {});
    // The same for many at once, by rising id. Other writers wait meanwhile: pass a megabyte or two at a time.
    Result<void> append(SessionId session, const QList<PackedEntry> &entries);

    Result<Tree> tree(SessionId session) const;
    // In the order of `ids`.
    Result<QList<EntryPtr>> load(SessionId session, const QList<EntryId> &ids) const;
    // One short line each, in the order of `ids`.
    Result<QStringList> previews(SessionId session, const QList<EntryId> &ids) const;
    Result<Utf8> spilled(const Spill &spill) const;
    // What the entry says, with every spill in full.
    Result<Utf8> wholeText(const Entry &entry) const;

private:
    Database &m_database;
};

} // namespace coppice
