#pragma once

#include "providers/request.h"
#include "settings/settings.h"
#include "store/store.h"

#include <map>

namespace coppice {

// Writes the ledger, and holds requests to the spending caps.
class Bookkeeper {
public:
    // Both must outlive the bookkeeper.
    Bookkeeper(const Store &store, const Settings &settings);

    // Asked before every attempt, background work included. Near a cap it lowers the request's output limit to what
    // can be paid. Session 0 is none, as for a probe.
    Result<void> admit(SessionId session, Request &request);
    // Told of every attempt. `leaf` ends the path that the request was made from, and `produced` is the entry that
    // holds its reply, if one does.
    Result<void> record(SessionId session, EntryId leaf, EntryId produced, const Request &request, const Reply &reply);

    // What a request of this size would pay now; nothing for an unpriced model.
    std::optional<Rates> ratesFor(const Model &model, qint64 promptTokens) const;

private:
    struct InFlight {
        Money ceiling;
        qint64 since = 0;
    };

    // What would be left under the nearer cap.
    Result<Money> checkCaps(SessionId session, const Settings &settings, Money next) const;

    const Store &m_store;
    const Settings &m_settings;
    std::map<std::pair<SessionId, Purpose>, InFlight> m_inFlight; // admitted under a cap, and not yet recorded
    QHash<SessionId, qint64> m_longestReply;
    QList<LedgerRow> m_unwritten; // the store refused them; they go in with the next
};

// Whether a cap is set that cannot be kept, since the model is hosted and has no price, and the user has yet to agree.
bool needsLeaveToSpend(const Store &store, const Settings &all, SessionId session, const Model &model);
Result<void> giveLeaveToSpend(const Store &store, SessionId session, const Model &model);

} // namespace coppice
