#pragma once

#include "session/entry.h"

namespace coppice {

enum class Role : quint8 { User, Assistant, Tool };

struct Message {
    Role role = Role::User;
    Blocks blocks;
    EntryId entry = noEntry; // where it came from

    // For Role::Tool.
    QString callId;
    QString tool;
    bool isError = false;

    bool operator==(const Message &) const = default;
};

// What the model sees, in no wire format. Every call is followed by its result and has a JSON object as its arguments;
// no text block is blank, and no message but a tool's is empty. Two neighbours may both be the user's.
struct Prompt {
    Setup setup;
    QList<Message> messages;

    bool operator==(const Prompt &) const = default;
};

} // namespace coppice
