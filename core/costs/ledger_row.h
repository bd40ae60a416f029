#pragma once

#include "costs/pricing.h"
#include "session/entry.h"

namespace coppice {

using RequestId = qint64;

// What a request is booked under.
struct Account {
    QString project; // see projectOf(); empty for a plain chat
    QString service;
    QString model;
    Purpose purpose = Purpose::Turn;
    bool subscription = false; // its dollars are the API equivalent, and no bill

    bool operator==(const Account &) const = default;
};

// A request that re-read what an earlier one on its path had already sent.
struct CacheBreak {
    enum class Cause : quint8 {
        System, // these five: we changed it
        Tools,
        History,
        Model,
        Settings,
        Expired,
        Server,  // the same bytes, dropped anyway
        Unknown, // an imported log does not say
    };

    Cause cause = Cause::Unknown;
    QString where;     // the section, tool, message or setting
    qint64 offset = 0; // of the first byte that differs, in the system prompt, the tool or the message
    qint64 tokens = 0;
    EntryId earlierLeaf = noEntry; // ends the path of the request that it is compared with

    bool operator==(const CacheBreak &) const = default;
};

// Enough of a prompt to tell whether a later one merely extends it.
struct Fingerprint {
    quint64 hash = 0;
    qint64 messages = 0;

    bool operator==(const Fingerprint &) const = default;
};

struct LedgerRow {
    // Where the amount comes from. `Free` is a model whose every rate is zero, as a local one.
    enum class Basis : quint8 { Reported, Computed, Estimated, Free, Unpriced };

    SessionId session = 0;
    EntryId leaf = noEntry;     // ends the path that the request was made from
    EntryId produced = noEntry; // holds its reply
    qint64 time = 0;            // of its start, in milliseconds since 1970, UTC
    Account account;
    Outcome outcome = Outcome::Done;
    Usage usage;
    bool estimated = false; // the server reported no usage
    std::optional<Rates> rates;
    qint64 firstTokenMs = 0; // 0 if unknown
    qint64 totalMs = 0;
    Fingerprint fingerprint;
    std::optional<CacheBreak> cacheBreak;
    quint64 origin = 0; // for an imported request, a hash that its copies in other logs share
    // The two parts of a request that its prompt does not give.
    qint64 maxOutput = 0;
    qint64 reusedMessages = 0;
    RequestId id = 0; // given by the store

    // Freezes the rates that hold for the row's size and time.
    void price(const Prices &prices) { rates = ratesAt(prices, usage.prompt(), time); }

    // The entry under which it is shown.
    EntryId node() const { return produced != noEntry ? produced : leaf; }
    // Whether later requests on its path can be held against it.
    bool isCountedTurn() const { return account.purpose == Purpose::Turn && !estimated && usage.prompt() > 0; }

    qint64 tokens() const { return usage.prompt() + usage.output; }
    Basis basis() const;
    Money cost() const; // zero if unpriced
    // Against the same request with no cache at all. Negative where writing cost more than reading saved.
    Money saved() const;
    // Beyond what reading the break's tokens from the cache would have taken.
    Money breakCost() const;
    qint64 breakMs() const;

    bool operator==(const LedgerRow &) const = default;
};

// As scripts see them, such as "warm_up" and "expired".
QString nameOf(Purpose purpose);
QString nameOf(CacheBreak::Cause cause);

} // namespace coppice
