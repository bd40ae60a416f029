#pragma once

#include "interchange/logs/log.h"

namespace coppice::logs {

// Grows a conversation, parents first. What it makes of a log's first lines never depends on those that follow.
class Outline {
public:
    static constexpr StepIndex root = 0;

    Outline();

    StepIndex add(StepIndex parent, Step step);
    // A call with no tokens is no request, and is left out.
    void add(LoggedRequest request);

    Step &operator[](StepIndex index) { return m_conversation.steps[index]; }
    Conversation *operator->() { return &m_conversation; }
    const Conversation *operator->() const { return &m_conversation; }
    bool isEmpty() const { return m_conversation.steps.size() == 1; }
    // The end of the injected text that hangs off `parent` with nothing after it; else `parent`.
    StepIndex pastLooseNotes(StepIndex parent) const;

    Conversation finish();

private:
    StepIndex onPathTo(StepIndex leaf, StepIndex wanted) const;

    Conversation m_conversation;
    QList<StepIndex> m_newestChild;
};

} // namespace coppice::logs
