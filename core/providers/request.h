#pragma once

#include "context/departure.h"
#include "costs/usage.h"

#include <chrono>

namespace coppice {

struct Request {
    // A summary's prompt may end in an assistant message, which the reply then continues. A warm-up's may end in any
    // message; the wire format gives it the shape and the smallest output cap that its service takes.
    Prompt prompt;
    Purpose purpose = Purpose::Turn;
    qint64 maxOutput = 0;
    // How many leading messages a later request will repeat. Cache markers go there; with 0, nothing is written.
    qsizetype reusedMessages = 0;
    qint64 estimatedTokens = 0; // of the prompt, for the ledger when the server reports none
    Utf8 quoted;                // a passage of the prompt that is taken from its path's text
    Departure departure;        // what the ledger must keep to make the prompt again; the Sender works it out
};

// A piece of a reply, for display only.
struct Delta {
    enum class Kind : quint8 { Text, Reasoning, ToolCall };

    Kind kind = Kind::Text;
    Utf8 text;
};

struct PrefillProgress {
    qint64 total = 0;
    qint64 cached = 0;
    qint64 processed = 0;
};

struct Timings {
    qint64 startedAt = 0; // milliseconds since 1970, UTC
    std::optional<std::chrono::milliseconds> firstToken;
    std::chrono::milliseconds total{};
};

// Work that the server did on its own for a request, and bills beside its usage.
struct SideUsage {
    Purpose purpose = Purpose::Turn;
    QString model; // empty for the request's own
    Usage usage;

    bool operator==(const SideUsage &) const = default;
};

// How one attempt ended. After an error, `blocks` holds what had arrived.
struct Reply {
    Blocks blocks;
    bool cutOff = false; // by the output cap or the window
    std::optional<Usage> usage;
    QList<SideUsage> sideUsage;
    Timings timings;

    std::optional<Error> error;
    bool accepted = false; // the server may have begun the work, and so may bill it
    bool retryable = false;
    std::optional<std::chrono::milliseconds> retryAfter;
    std::optional<qint64> reportedWindow; // from an overflow error
    bool refusedImages = false;           // the same prompt may pass without them
};

} // namespace coppice
