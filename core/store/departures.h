#pragma once

#include "context/departure.h"
#include "costs/ledger_row.h"

namespace coppice {

class Database;

// What requests held beyond their paths. It is a session's text, so it is purged with the entry that the request was
// made from. Requests that share a body, as the warm-ups of one rewrite do, share its blob.
class Departures {
public:
    explicit Departures(Database &database) : m_database(database) {}

    Result<void> put(RequestId request, const Departure &departure);
    // Empty if none was kept.
    Result<Departure> of(RequestId request) const;

private:
    Database &m_database;
};

} // namespace coppice
