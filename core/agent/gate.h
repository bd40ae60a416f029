#pragma once

#include "compaction/model_job.h"
#include "context/budget.h"

// The way into the tree for text of any length. What the model cannot take is spilled: the store keeps all of it.
namespace coppice {

// Its text and its pictures together. Escaped as JSON, it still fits in one blob of the store.
constexpr qint64 largestMessage = 100'000'000;

constexpr char readingNotesHeading[] = "Your notes from reading the whole of the message above:\n";

Result<EntryPtr> admitMessage(Journal &journal, const Budget &budget, Blocks blocks);
Result<EntryPtr> admitResult(Journal &journal, const Budget &budget, ToolResult result);

// The length of one page of `read` or `recall`, which is never spilled.
qint64 pageBytes(const Budget &budget);

// For a model that cannot call `recall`: reads the whole of a spilled message in pieces, and gives the notes taken.
Result<Note> readInPieces(const Context &context, const Budget &budget, const Utf8 &whole, const Ask &ask);

} // namespace coppice
