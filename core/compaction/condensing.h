#pragma once

#include "compaction/model_job.h"
#include "context/budget.h"

namespace coppice {

// The output cap of a summary, if the window has the room: a model may think for half of it.
constexpr qint64 longestSummaryReply = 16'000;

// A text for a model to condense outside the conversation: with no tools, and without writing to a cache.
struct Reading {
    Context context; // gives the model, and how it counts tokens
    Budget budget;
    QString model; // a cheaper one of the same server, or empty
    Utf8 known;    // what earlier text came to
    Utf8 text;
    Utf8 instruction;
    // Takes the condensed text from a reply, or refuses it.
    std::function<Result<Utf8>(const Reply &)> accept;
};

// Reads as much at a time as fits, each piece with what the earlier ones came to. If the server finds a piece too
// long, the pieces get smaller.
Result<Utf8> condense(const Reading &reading, const Ask &ask);

// Asks once more with the model's usual output cap, if the server rejects the larger one that thinking needs.
Reply askWithinCap(Request request, const Ask &ask);

} // namespace coppice
