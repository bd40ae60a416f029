#pragma once

#include "support/stored_draft.h"

namespace coppice::bench {

// A branch for each hundred entries, and a ledger row for each reply.
inline SessionId storeCodingSession(const Store &store, const Model &model, int entries, quint32 seed) {
    const test::SessionDraft draft = test::longSession(model, entries, entries / 100, seed);
    const SessionId session = test::storeDraft(store, draft);
    QList<LedgerRow> requests;
    for (const Entry &entry : draft.entries)
        if (entry.kind() == Kind::Assistant)
            requests += LedgerRow{.session = session,
                                  .leaf = entry.parent,
                                  .produced = entry.id,
                                  .time = entry.time,
                                  .account = {.service = model.service, .model = model.id},
                                  .usage = {.cacheRead = 40'000, .cacheWrite = 900, .output = 300},
                                  .rates = Rates{5, 25, 0.5, 6.25, 10}};
    test::must(store.ledger().add(requests));
    return session;
}

} // namespace coppice::bench
