#pragma once

#include "providers/request.h"
#include "settings/settings.h"
#include "store/store.h"

#include <map>

namespace coppice {

// Holds requests to the spending caps.
class CapKeeper {
public:
    // Both must outlive it.
    CapKeeper(const Store &store, const Settings &settings) : m_store(store), m_settings(settings) {}

    // Near a cap it lowers the request's output limit to what can be paid.
    Result<void> admit(SessionId session, Request &request);
    // The request has ended, and counts through the ledger from now on.
    void settle(const LedgerRow &row);

private:
    struct InFlight {
        Money ceiling;
        qint64 since = 0;
    };

    // What would be left under the nearer cap.
    Result<Money> checkCaps(SessionId session, const Settings &settings, Money next) const;

    const Store &m_store;
    const Settings &m_settings;
    std::map<std::pair<SessionId, Purpose>, InFlight> m_inFlight; // admitted under a cap, and not yet settled
    QHash<SessionId, qint64> m_longestReply;
};

// Whether a cap is set that cannot be kept, since the model is hosted and has no price, and the user has yet to agree.
bool needsLeaveToSpend(const Store &store, const Settings &all, SessionId session, const Model &model);
Result<void> giveLeaveToSpend(const Store &store, SessionId session, const Model &model);

} // namespace coppice
