#include "agent/agent.h"

namespace coppice {

Agent::Agent(const Workbench &bench) : m_bench(bench) {
    connect(&bench.inbox, &Inbox::changed, this, [this] { emit happened(event::Queued{m_bench.inbox.messages()}); });
}

void Agent::send(const event::QueuedMessage &message) {
    if (isBusy())
        m_bench.inbox.add(message);
    else
        startTurn(message.blocks);
}

Result<void> Agent::answerAgain() {
    const QList<Message> messages = m_bench.journal.context().prompt().messages;
    if (messages.isEmpty() || messages.last().role == Role::Assistant)
        return failure(ErrorCode::BadInput, u"There is no message here to answer."_s);
    startTurn({});
    return {};
}

void Agent::compact(const Utf8 &instructions) {
    m_compacting = true;
    emit happened(event::Activity{event::Activity::State::MakingRoom});
    m_bench.compactor.compact(instructions, [this](const Result<void> &compacted) {
        m_bench.compactor.rest();
        if (!compacted)
            emit happened(event::Failed{compacted.error()});
        settle(Outcome::Done);
    });
}

Result<void> Agent::carrySummaryFrom(EntryId left) {
    const Journal &journal = m_bench.journal;
    const QList<EntryId> leftPath = journal.tree().pathTo(left);
    const QList<EntryId> path = journal.tree().pathTo(journal.leaf());
    const auto first = std::ranges::mismatch(leftPath, path).in1;
    if (first == leftPath.end())
        return {};
    return journal.contextAt(left).map([&](Context context) {
        context.append({.body = journal.context().setup()}); // the model of this path writes it
        m_branchSummary = std::make_unique<ModelJob>(m_bench.sender, left);
        m_branchSummary->run(
            [context, budget = m_bench.compactor.budget(), from = *first](const Ask &ask) {
                return writeBranchSummary(context, budget, from, ask);
            },
            [this, left, wantedAt = journal.leaf()](const Utf8 &summary) { deliver({summary, left}, wantedAt); });
        emit happened(event::Carrying{true});
    });
}

void Agent::deliver(const BranchSummary &summary, EntryId wantedAt) {
    Journal &journal = m_bench.journal;
    emit happened(event::Carrying{false});
    if (!journal.isOnPath(wantedAt) || journal.isOnPath(summary.leftAt))
        emit happened(event::Warning{u"The branch's summary was dropped, since you have moved on."_s});
    else if (isBusy())
        m_bench.inbox.addAside(summary);
    else if (const auto appended = journal.append(summary); !appended)
        emit happened(event::Failed{appended.error()});
}

void Agent::stop() {
    if (m_turn) {
        m_turn->stop();
    } else if (m_compacting) {
        m_bench.compactor.rest();
        settle(Outcome::Stopped);
    }
}

void Agent::startTurn(const Blocks &message) {
    m_turn = new Turn(m_bench, this);
    connect(m_turn, &Turn::happened, this, &Agent::happened);
    connect(m_turn, &Turn::ended, this, &Agent::settle);
    m_turn->start(message);
}

void Agent::settle(Outcome outcome) {
    m_turn = nullptr;
    m_compacting = false;
    for (const Body &body : m_bench.inbox.takeAsides())
        if (const auto appended = m_bench.journal.append(body); !appended)
            emit happened(event::Failed{appended.error()});
    // What was meant to follow a turn that went well goes back to the user.
    while (outcome != Outcome::Done && !m_bench.inbox.messages().isEmpty())
        emit happened(event::Returned{*m_bench.inbox.takeNext()});

    emit happened(event::Activity{});
    emit happened(event::Settled{});
    if (const auto next = isBusy() ? std::nullopt : m_bench.inbox.takeNext())
        startTurn(*next);
}

} // namespace coppice
