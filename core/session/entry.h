#pragma once

#include "base/result.h"
#include "session/block.h"
#include "session/setup.h"

#include <QStringList>

#include <memory>

namespace coppice {

using SessionId = qint64;

// Counts up from 1 within a session, so a child's id is above its parent's. A fork or an export keeps the ids, and
// with them every locator that the model was given.
using EntryId = qint64;
constexpr EntryId noEntry = 0;

enum class Outcome : quint8 { Done, Stopped, Failed };

struct UserMessage {
    Blocks blocks;

    bool operator==(const UserMessage &) const = default;
};

struct AssistantMessage {
    Blocks blocks;
    QString model;
    Outcome outcome = Outcome::Done;
    std::optional<Error> error;
    // As the server counted them; 0 if it did not say. Later sizes are anchored to these.
    qint64 promptTokens = 0;
    qint64 outputTokens = 0;

    bool operator==(const AssistantMessage &) const = default;
};

struct ToolResult {
    QString callId;
    QString tool;
    Blocks blocks;
    Outcome outcome = Outcome::Done;
    Utf8 diff; // for the user only: the unified diff of a write or an edit
    bool prunable = true;

    bool operator==(const ToolResult &) const = default;
};

// A fact that can change, such as the date. The newest note on a topic holds; empty text withdraws it.
struct Note {
    QString topic;
    Utf8 text;

    bool operator==(const Note &) const = default;
};

// What the model sees from now on in place of an earlier entry's content.
struct Replacement {
    enum class Reason : quint8 { Pruned, Trimmed, LeftOut };

    EntryId entry = noEntry;
    Reason reason = Reason::Pruned;
    Utf8 text;

    bool operator==(const Replacement &) const = default;
};

// A summary in place of everything on the path before `firstKept`.
struct Compaction {
    enum class Method : quint8 { Replay, Serialised, Extractive, Edited, Imported };

    Utf8 summary;                // the sections, which the user can read and edit
    Utf8 appendix;               // what code adds: lists of files, pinned messages, notes and an open request
    EntryId firstKept = noEntry; // the rewrite's own id, if nothing is kept
    Method method = Method::Replay;
    QStringList filesRead;
    QStringList filesModified;
    QList<Note> notes;             // those in force at the cut
    Utf8 openRequest;              // the user's request, if the cut falls inside its turn
    QList<EntryId> requestEntries; // the messages that it is made of

    bool operator==(const Compaction &) const = default;
};

struct Rewrite {
    QList<Replacement> replacements;
    std::optional<Compaction> compaction;
    qint64 tokensBefore = 0;
    qint64 tokensAfter = 0;
    bool warmed = false;

    bool operator==(const Rewrite &) const = default;
};

struct BranchSummary {
    Utf8 summary;
    EntryId leftAt = noEntry;

    bool operator==(const BranchSummary &) const = default;
};

using Body = std::variant<Setup, UserMessage, AssistantMessage, ToolResult, Note, Rewrite, BranchSummary>;

// In the order of Body's alternatives.
enum class Kind : quint8 { Setup, User, Assistant, ToolResult, Note, Rewrite, BranchSummary };

struct Entry {
    EntryId id = noEntry;
    EntryId parent = noEntry;
    qint64 time = 0; // milliseconds since 1970, UTC
    Body body;

    Kind kind() const { return static_cast<Kind>(body.index()); }
    template <typename T>
    const T *as() const {
        return std::get_if<T>(&body);
    }

    bool operator==(const Entry &) const = default;
};

// Entries never change, so threads share them freely.
using EntryPtr = std::shared_ptr<const Entry>;

// The kind as scripts see it, such as "tool_result".
QString nameOf(Kind kind);

// The content of a message or a tool result; empty for other kinds.
const Blocks &contentOf(const Entry &entry);

// What the entry says, for lists, search and recall.
Utf8 plainTextOf(const Entry &entry);

} // namespace coppice
