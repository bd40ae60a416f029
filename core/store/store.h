#pragma once

#include "store/departures.h"
#include "store/entries.h"
#include "store/facts.h"
#include "store/imports.h"
#include "store/ledger.h"
#include "store/prepared_rewrites.h"
#include "store/search.h"
#include "store/sessions.h"
#include "store/trash.h"

#include <functional>

namespace coppice {

// One connection to the SQLite file, for use by one thread at a time. Any number of them, in any number of processes,
// may share the file. A write that has returned survives the death of the process or the machine.
class Store {
public:
    // Creates the file, for its owner alone, or brings it up to date. One that is damaged, newer or no store at all
    // is refused and left as it is.
    static Result<Store> open(const QString &file);

    Store(Store &&) noexcept;
    Store &operator=(Store &&) noexcept;
    ~Store();

    QString file() const;
    // For a connection that lives long and mostly appends: it would fill its cache with pages that it never reads
    // again.
    void keepCacheSmall() const;

    Sessions sessions() const { return Sessions(*m_database); }
    Entries entries() const { return Entries(*m_database); }
    PreparedRewrites preparedRewrites() const { return PreparedRewrites(*m_database); }
    Facts facts() const { return Facts(*m_database); }
    Imports imports() const { return Imports(*m_database); }
    Ledger ledger() const { return Ledger(*m_database); }
    Departures departures() const { return Departures(*m_database); }
    Search search() const { return Search(*m_database); }
    Trash trash() const { return Trash(*m_database); }

    // Keeps all that `work` writes, or, if it fails, none. Other writers wait meanwhile, so keep it short.
    Result<void> atomically(const std::function<Result<void>()> &work) const;
    // Writes a consistent copy while the store is in use. The file must not exist.
    Result<void> backUp(const QString &file) const;
    // Reads the whole file, and fails if SQLite finds damage.
    Result<void> check() const;

private:
    friend class DeferredSync;
    explicit Store(std::unique_ptr<Database> database);

    std::unique_ptr<Database> m_database;
};

} // namespace coppice
