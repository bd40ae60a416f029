#pragma once

#include "checkpoints/restore.h"
#include "compaction/context_status.h"
#include "providers/request.h"
#include "store/store.h"
#include "tools/toolbox.h"

// What a session tells its shells. Each is a plain value, safe to hand to another thread.
namespace coppice::event {

// First of all, and again whenever the tree changed other than by growing.
struct Opened {
    SessionInfo info;
    Tree tree;
    Setup setup;
    bool readOnly = false; // another process runs the session
};

// The entry is safely stored, and is now the leaf. It ends whatever was being streamed.
struct Appended {
    EntryPtr entry;
};

struct LeafMoved {
    EntryId leaf = noEntry;
    Setup setup;
};

struct Titled {
    QString title;
};

struct Streamed {
    Delta delta;
};

struct ToolPrinted {
    Utf8 output;
};

// What the turn is doing.
struct Activity {
    enum class State : quint8 {
        Idle,
        MakingRoom,
        Reading, // the request is sent, and nothing has come back; what an earlier attempt streamed is void
        Writing,
        Retrying,
        AwaitingApproval,
        RunningTool,
    };

    State state = State::Idle;
    QString detail;
    std::optional<PrefillProgress> progress;
};

// A turn's request has ended, and the server said what it used.
struct Used {
    Usage usage;
};

// The messages that wait for the running turn: a steering one joins it at its next step, the others follow it.
struct QueuedMessage {
    Blocks blocks;
    bool steers = false;
};
struct Queued {
    QList<QueuedMessage> messages;
};

// Messages that were not stored, for the composer to take back.
struct Returned {
    Blocks blocks;
};

// An MCP server listed other tools, or the user switched some.
struct ToolsChanged {
    bool waiting = false; // the branch keeps its own until its next rewrite, or command::RefreshSetup
};

// A summary of the branch that was left is being written, or no longer is.
struct Carrying {
    bool underWay = false;
};

struct Warning {
    QString message;
};

// A command failed. If a request did, its assistant entry holds the same error.
struct Failed {
    Error error;
};

// A turn or a command that moves the leaf has ended, well or not. A queued message or background work may go on.
struct Settled {};

using Event = std::variant<Opened, Appended, LeafMoved, Titled, Streamed, ToolPrinted, Activity, Used, ApprovalRequest,
                           ContextGauge, RewriteStatus, RestorePreview, Restored, Queued, Returned, ToolsChanged,
                           Carrying, Warning, Failed, Settled>;

} // namespace coppice::event
