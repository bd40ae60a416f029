#pragma once

#include "interchange/logs/reader.h"

namespace coppice::logs {

// What one line of Claude Code's tree adds to a conversation.
struct ClaudeLine {
    enum class Kind : quint8 {
        Nothing, // progress, hooks and notices, which real messages may still name as their parent
        Prompt,
        Injected,
        ReplyPart,
        Failure,
        Boundary,
        Summary, // of the boundary that is its parent
    };
    struct Call {
        QString id;
        QString tool;
        Hash promptMark; // if it starts a sub-agent
    };
    struct Answer {
        QString callId;
        bool failed = false;
        bool isPaired = false; // with its call
    };

    Kind kind = Kind::Nothing;
    Source source;
    qint64 time = 0;

    QList<Answer> answers;
    Hash agentMark; // of the sub-agent that gave the answer, or the text of a sub-agent's prompt

    Hash reply; // the lines of one reply share it
    qint64 promptTokens = 0;
    QList<Call> calls;

    qint64 tokensAfter = 0;
    Hash firstKept;
};

ClaudeLine claudeLineOf(Json line, const LineSpan &span);

// The request behind a line that holds a reply, then those of its advisers.
QList<LoggedRequest> claudeRequestsOf(Json line);

// What a person typed on this line.
Utf8 typedInClaude(Json line);

// Fills a tool result from the line that answers its call.
void fillClaudeResult(Json line, Body &body);

} // namespace coppice::logs
