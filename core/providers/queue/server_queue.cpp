#include "providers/queue/server_queue.h"

namespace coppice {
namespace {

// Most tools are done at once. Work begun in such a gap would only be cancelled, which some servers are slow to do.
constexpr std::chrono::milliseconds quickTool{200};

bool canRunTogether(const Manners &one, const Manners &other) {
    return one.background == other.background ? one.parallel && other.parallel : one.mixes && other.mixes;
}

} // namespace

ServerQueue::ServerQueue(QObject *parent) : QObject(parent) {
    m_scheduling.setSingleShot(true);
    m_betweenSteps.setSingleShot(true);
    connect(&m_scheduling, &QTimer::timeout, this, &ServerQueue::schedule);
    connect(&m_betweenSteps, &QTimer::timeout, this, &ServerQueue::schedule);
}

void ServerQueue::add(Call *call) {
    m_calls += call;
    const auto scheduleSoon = [this] { m_scheduling.start(); };
    connect(call, &Call::stateChanged, this, scheduleSoon);
    connect(call, &QObject::destroyed, this, scheduleSoon);
    connect(call, &Call::finished, this, [this, call](const Reply &reply) {
        if (call->request().purpose != Purpose::Turn)
            return;
        if (reply.error || blocksOf<ToolCall>(reply.blocks).isEmpty())
            m_betweenSteps.stop();
        else
            m_betweenSteps.start(quickTool);
    });
    if (!call->manners().background) {
        connect(call, &Call::firstToken, this, [this, call] {
            if (std::ranges::any_of(runningInBackground(), &Call::isStreaming))
                emit call->overlapped(true);
        });
        connect(call, &Call::overdue, this, [this, call] {
            // Work that has written nothing may itself be what is waiting.
            if (std::ranges::any_of(runningInBackground(), &Call::isStreaming))
                emit call->overlapped(false);
            call->stopMixing();
            yieldTo(*call);
        });
    }
    scheduleSoon();
}

void ServerQueue::openGap() {
    m_betweenSteps.stop();
    m_scheduling.start();
}

void ServerQueue::schedule() {
    m_calls.removeAll(nullptr);
    for (const bool background : {false, true}) {
        // Starting or yielding a call can add or end others.
        for (const QPointer<Call> &call : QList(m_calls)) {
            if (!call || !call->isWaiting() || call->manners().background != background)
                continue;
            if (!background)
                yieldTo(*call);
            if (call && call->isWaiting() && mayStart(*call))
                call->start();
        }
    }
}

void ServerQueue::yieldTo(const Call &live) {
    for (Call *call : runningInBackground())
        if (!canRunTogether(call->manners(), live.manners()))
            call->yield();
}

bool ServerQueue::mayStart(const Call &call) const {
    const Manners &manners = call.manners();
    if (manners.background && !manners.mixes && m_betweenSteps.isActive())
        return false;
    return std::ranges::none_of(m_calls, [&](const QPointer<Call> &other) {
        const bool goesFirst =
            other && (other->isRunning() || (manners.background && other->isWaiting() && !other->manners().background));
        return goesFirst && !canRunTogether(manners, other->manners());
    });
}

QList<Call *> ServerQueue::runningInBackground() const {
    QList<Call *> calls;
    for (const QPointer<Call> &call : m_calls)
        if (call && call->isRunning() && call->manners().background)
            calls += call;
    return calls;
}

} // namespace coppice
