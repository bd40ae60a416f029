#pragma once

#include "agent/turn.h"

namespace coppice {

// Does one thing at a time on a session's path, a turn or a compaction, and lets messages wait for theirs.
class Agent : public QObject {
    Q_OBJECT

public:
    explicit Agent(const Workbench &bench);

    bool isBusy() const { return m_turn || m_compacting; }

    void send(const event::QueuedMessage &message);
    // Asks for a reply to the newest message. If that has one, the new reply is its sibling.
    Result<void> answerAgain();
    void compact(const Utf8 &instructions);
    // Summarises the branch that ends at `left` in the background, for the path that the journal is on now.
    Result<void> carrySummaryFrom(EntryId left);
    void stop();

signals:
    void happened(const coppice::event::Event &event);

private:
    void startTurn(const Blocks &message);
    void settle(Outcome outcome);
    void deliver(const BranchSummary &summary, EntryId wantedAt);

    Workbench m_bench;
    Turn *m_turn = nullptr;
    bool m_compacting = false;
    std::unique_ptr<ModelJob> m_branchSummary;
};

} // namespace coppice
