#pragma once

#include "engine/cap_keeper.h"

namespace coppice {

// Writes the ledger: it prices each request, and explains its cache break.
class Bookkeeper {
public:
    // Both must outlive the bookkeeper.
    Bookkeeper(const Store &store, const Settings &settings);

    // Asked before every attempt, background work included. Session 0 is none, as for a probe.
    Result<void> admit(SessionId session, Request &request) { return m_caps.admit(session, request); }
    // Told of every attempt. `leaf` ends the path that the request was made from, and `produced` is the entry that
    // holds its reply, if one does.
    Result<void> record(SessionId session, EntryId leaf, EntryId produced, const Request &request, const Reply &reply);

private:
    struct Booking {
        LedgerRow row;
        Departure departure;
    };

    Result<void> writeBookings();

    const Store &m_store;
    const Settings &m_settings;
    CapKeeper m_caps;
    QList<Booking> m_unwritten; // what the store refuses goes in with the next
};

} // namespace coppice
