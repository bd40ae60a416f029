#pragma once

#include "context/prompt.h"
#include "costs/ledger_row.h"

namespace coppice {

// The first place at which a prompt stops repeating an earlier one.
struct Difference {
    CacheBreak::Cause cause = CacheBreak::Cause::History;
    QString where;
    qint64 offset = 0; // in `before` and `after`
    Utf8 before;       // the whole system prompt, tool, message or setting
    Utf8 after;
    EntryId entry = noEntry; // of the earlier message
    qint64 sharedWeight = 0; // the estimated tokens ahead of it

    // A few lines around the offset: what both have, then the rest of each.
    struct Excerpt {
        QString shared;
        QString before;
        QString after;
    };
    Excerpt excerpt() const;
};

// Nothing if one prompt merely extends the other.
std::optional<Difference> firstDifference(const Prompt &earlier, const Prompt &later);

// Whether a server reads the tools ahead of the system prompt.
bool toolsComeFirst(const Setup &setup);

// Such as "entry 12 (read result)", or "added (user)" for one that no entry holds.
QString nameOf(const Message &message);

} // namespace coppice
