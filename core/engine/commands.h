#pragma once

#include "agent/events.h"

// What a shell can ask of an open session.
namespace coppice::command {

// Starts a turn, or waits for the running one: to join it at its next step if it `steers`, else to follow it.
struct Send {
    Blocks blocks;
    bool steers = false;
    std::optional<EntryId> parent; // in place of the leaf: makes a branch
};

// Asks for a new reply after `parent`, by default after the leaf. This retries and regenerates.
struct Continue {
    std::optional<EntryId> parent;
    std::optional<Model> model;
};

struct Stop {};

// The next message becomes this entry's child.
struct GoTo {
    EntryId entry = noEntry;
    bool carrySummary = false; // of the branch that is left, written in the background
};

struct ReplaceQueue {
    QList<event::QueuedMessage> messages;
};

struct SwitchModel {
    Model model;
    Generation generation;
};

// Takes up new tools and instructions now, at the price of a cache break, and not at the next rewrite.
struct RefreshSetup {};

struct Compact {
    Utf8 instructions;
};

// For an applied rewrite this makes a sibling; with noEntry it changes the one that waits.
struct EditSummary {
    EntryId rewrite = noEntry;
    Utf8 summary;
};

// Goes on from just before the rewrite, or with noEntry drops the one that waits. Compaction is then held until there
// is no room left.
struct UndoRewrite {
    EntryId rewrite = noEntry;
};

// Takes a message out of the model's context from now on.
struct LeaveOut {
    EntryId entry = noEntry;
};

struct Pin {
    EntryId entry = noEntry;
    bool pinned = true;
};

// Reports a RestorePreview.
struct PreviewRestore {
    bool withDiffs = false;
};

// Goes to the entry, and gives the folder the files that it had there. Reports Restored.
struct RestoreFiles {
    std::optional<EntryId> entry;
    QList<FileChange> overwrite; // conflicts that the user gives up, as they were previewed
};

// Brings back the files and the leaf from before the last restore. Reports Restored.
struct UndoRestore {};

using Command = std::variant<Send, Continue, Stop, GoTo, ReplaceQueue, SwitchModel, RefreshSetup, Compact, EditSummary,
                             UndoRewrite, LeaveOut, Pin, PreviewRestore, RestoreFiles, UndoRestore, ApprovalAnswer>;

} // namespace coppice::command
