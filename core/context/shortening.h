#pragma once

#include "context/budget.h"

#include <QSet>

// The rungs of the ladder that need no model. Each leaves a locator, by which `recall` finds the whole text.
namespace coppice {

// The start and the end of the text of `entry`, in about `bytes`.
Utf8 abridged(const Utf8 &text, qint64 bytes, EntryId entry);

// The arguments of a call in `entry`, still one JSON object, with each long value abridged.
Utf8 abridgedArguments(const Utf8 &arguments, EntryId entry);

// Abridges each text block that is longer than `bytes`, for the entry `entry`. Returns their whole texts.
QList<Utf8> spill(Blocks &blocks, qint64 bytes, EntryId entry);

// The most that a message can bring, and still leave room for a summary and a reply.
qint64 pasteTokens(const Budget &budget, qint64 fixedTokens);
// The same, in bytes of `text`.
qint64 pasteBytes(const Context &context, const Budget &budget, const Utf8 &text);

qint64 prunableBytes(const Context &context);
// The first entry of the newest tool results that together stay within `bytes`.
EntryId firstOfNewestOutput(const Context &context, qint64 bytes);

// One-line markers for the tool results before `firstKept`.
QList<Replacement> prunesBefore(const Context &context, EntryId firstKept, const QSet<EntryId> &pins);

// Abridges what is long from `firstKept` on, until `excess` tokens are freed: tool results, and then messages.
// A reply also loses its reasoning, and the bulk of its calls.
QList<Replacement> trimsFrom(const Context &context, const Budget &budget, EntryId firstKept, qint64 excess,
                             const QSet<EntryId> &pins);

// Takes an entry out of the context.
Replacement leftOut(EntryId entry);

} // namespace coppice
