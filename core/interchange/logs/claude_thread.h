#pragma once

#include "interchange/logs/claude_line.h"
#include "interchange/logs/links.h"
#include "interchange/logs/outline.h"

namespace coppice::logs {

// The lines of one agent. Claude Code writes a reply as a line for each block, and hangs each result off the line of
// its call, so its raw tree forks wherever calls ran in parallel. Here a reply and its results become one straight run.
class ClaudeThread {
public:
    void add(Json line, const LineSpan &span);
    // Keeps the fullest statement of each request: early lines hold partial counts.
    void count(const QList<LoggedRequest> &requests);
    // The requests so far were made by the session that this one was resumed from.
    void markAsCopies();

    bool contains(const Hash &uuid) const { return m_links.find(uuid) != Links::none; }

    Conversation finish(Problems &problems);

private:
    struct Answered {
        qsizetype line = 0;
        ToolResult result;
    };
    struct Reply {
        QList<qsizetype> lines;
        QList<Answered> results;
        StepIndex step = noStep;
        StepIndex end = noStep; // its last result, or else itself
    };

    void gatherReplies(const QList<qsizetype> &order, Problems &problems);
    void gatherResults(const QList<qsizetype> &order);
    StepIndex addStep(StepIndex parent, Step step);
    StepIndex place(qsizetype index, StepIndex parent);
    StepIndex placeReply(Reply &reply, StepIndex parent);
    StepIndex placeResult(const Answered &answered, StepIndex parent);
    StepIndex placeCompaction(qsizetype index, StepIndex parent);

    Outline m_outline;
    Links m_links;
    QList<ClaudeLine> m_lines;
    QList<LoggedRequest> m_requests;
    QHash<Hash, qsizetype> m_requestByKey;

    QList<Reply> m_replies;
    QList<qsizetype> m_replyOfLine; // the reply that a line is part of, or answers
    QList<StepIndex> m_stepAfterLine;
};

} // namespace coppice::logs
