#pragma once

#include "agent/briefing.h"
#include "agent/inbox.h"
#include "compaction/compactor.h"

namespace coppice {

// The parts of a session that a turn works with. All outlive it.
struct Workbench {
    Journal &journal;
    Sender &sender;
    Compactor &compactor;
    Toolbox &toolbox;
    const Briefing &briefing;
    Inbox &inbox;
};

// The loop from the user's message to the model's last word: make room, ask, run the calls, and again.
// Whatever happens, the branch is left so that it can go on, and `ended` is reported exactly once.
class Turn : public QObject {
    Q_OBJECT

public:
    Turn(const Workbench &bench, QObject *parent);

    // With no message, it answers what the path already ends in.
    void start(const Blocks &message);
    void stop();

signals:
    void happened(const coppice::event::Event &event);
    void ended(coppice::Outcome outcome);

private:
    void admit(const Blocks &message);
    bool hasUnreadSpill() const;
    void readSpill(EntryId message);
    void step();
    void ask();
    void answered(const Request &request, const Reply &reply);
    Result<void> dropTools(const Error &refusal);
    Result<void> recoverFromOverflow(const Reply &reply);
    void takeCalls(const Reply &reply);
    void runNextCall();
    void toolFinished(const ToolResult &result);
    void failInPlace(const Error &error);
    void fail(const Error &error);
    void end(Outcome outcome);
    void report(event::Activity::State state, const QString &detail = {});

    Workbench m_bench;
    QPointer<Call> m_call;
    std::unique_ptr<ModelJob> m_reading;
    EntryId m_lastRead = noEntry;
    QList<ToolCall> m_calls; // the first one is running
    int m_overflows = 0;
    int m_badRounds = 0;
    bool m_stopping = false;
};

} // namespace coppice
