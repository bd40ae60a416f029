#pragma once

#include "support/session_draft.h"
#include "support/temporary_store.h"

// For tests that link the store.
namespace coppice::test {

inline SessionId storeDraft(const Store &store, const SessionDraft &draft, const QString &title = u"A session"_s) {
    const SessionId session = must(store.sessions().create(QString()));
    QList<PackedEntry> packed;
    for (const Entry &entry : draft.entries)
        packed +=
            PackedEntry::of(entry, draft.spilled.contains(entry.id) ? QList{draft.spilled[entry.id]} : QList<Utf8>());
    must(store.entries().append(session, packed));
    must(store.sessions().setLeaf(session, draft.leaf));
    must(store.sessions().setTitle(session, title));
    return session;
}

} // namespace coppice::test
