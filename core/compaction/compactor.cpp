#include "compaction/compactor.h"

#include "compaction/readiness.h"

namespace coppice {
namespace {

using State = RewriteStatus::State;
using Timing = ContextSettings::Timing;

constexpr int mostRewritesInOneWait = 6;

} // namespace

Compactor::Compactor(Journal &journal, Sender &sender, HeadSource heads)
    : m_journal(journal), m_sender(sender), m_heads(std::move(heads)), m_keepAlive(journal, sender), m_hold(journal) {
    m_waitLimit.setSingleShot(true);
    m_waitLimit.setTimerType(Qt::PreciseTimer);
    connect(&m_waitLimit, &QTimer::timeout, this, [this] {
        m_waited = true;
        advance();
    });
}

void Compactor::makeRoom(Done done) {
    m_keepAlive.stop();
    m_pause = m_sinceReply.isValid() ? std::chrono::milliseconds(m_sinceReply.elapsed()) : Seconds{};
    m_phase = Phase::Waiting;
    m_done = std::move(done);
    m_waited = false;
    m_rewritesInWait = 0;
    advance();
    if (m_phase == Phase::Waiting)
        emit waiting();
}

Request Compactor::nextRequest() const {
    const Context &context = m_journal.context();
    const qint64 room = budget().roomAfter(context.tokens(), context.unconfirmedTokens());
    const qint64 usual = context.setup().model.maxOutput;
    Request request{context.prompt(), Purpose::Turn, usual > 0 ? std::min(usual, room) : room};
    request.reusedMessages = request.prompt.messages.size();
    request.estimatedTokens = context.tokens();
    return request;
}

void Compactor::replied(const Request &request, const Reply &reply) {
    const bool midTurn = !blocksOf<ToolCall>(reply.blocks).isEmpty();
    m_phase = midTurn ? Phase::BetweenSteps : Phase::Resting;
    const qint64 size = m_journal.context().tokens();
    if (m_sinceReply.isValid())
        m_pace.addStep(size - m_sizeAtReply, m_pause, reply.timings.total);
    m_sinceReply.start();
    m_sizeAtReply = size;
    m_provenTooLong.reset();
    m_keepAlive.start(request, reply.timings.startedAt, midTurn);
    if (m_next)
        m_next->followPath();
    beginIfTime(); // now, since the server has the whole path cached
    advance();
}

void Compactor::overflowed() {
    m_provenTooLong = m_journal.context().tokens();
}

void Compactor::rest() {
    // What was hurried for this wait would hold up the next turn.
    if (m_phase == Phase::Waiting && m_next && isForced() && m_next->isSummarising())
        drop(u"You stopped it."_s);
    else if (m_phase == Phase::Waiting && m_next)
        m_next->warmer().pause();
    m_phase = Phase::Resting;
    m_done = nullptr;
    m_demand.reset();
    m_manual = false;
    m_provenTooLong.reset();
    m_waitLimit.stop();
}

void Compactor::compact(const Utf8 &instructions, Done done) {
    compactSoon(instructions);
    m_manual = true;
    makeRoom(std::move(done));
}

void Compactor::compactSoon(const Utf8 &instructions) {
    m_demand = instructions;
    m_demandBegun = false;
}

Result<void> Compactor::editWaitingSummary(const Utf8 &summary) {
    if (!m_next || !m_next->summary())
        return failure(ErrorCode::NotFound, u"No summary is waiting."_s);
    m_next->setSummary({summary, Compaction::Method::Edited});
    reportProgress();
    advance();
    return {};
}

void Compactor::hold() {
    m_hold.placeAtLeaf();
    if (m_next) {
        m_next->forget();
        drop(u"You undid it. The next one waits until the window is full."_s);
    }
}

void Compactor::review() {
    m_keepAlive.stop();
    m_sinceReply.invalidate();
    if (m_next && !m_next->holdsForPath())
        drop(u"It was made for another path."_s);
    else if (m_next)
        m_next->rebuild();
    if (const auto stored = m_next ? std::nullopt : Preparation::stored(m_journal))
        begin(stored->first, stored->second);
    if (!m_next)
        return;
    reportProgress();
    // Looking at a session must not cost money, so only a free server is put to work before the next request.
    if (m_phase == Phase::Waiting || m_sender.traits().sharesCompute)
        advance();
}

Budget Compactor::budget() const {
    Model model = m_journal.context().setup().model;
    if (m_provenTooLong)
        model.contextWindow = std::min(model.contextWindow, *m_provenTooLong * 7 / 8);
    return Budget::of(model, m_sender.settings());
}

ContextGauge Compactor::gauge() const {
    const Context &context = m_journal.context();
    const Budget budget = Budget::of(context.setup().model, m_sender.settings());
    return {context.systemTokens(), context.toolTokens(), std::max<qint64>(0, context.tokens() - context.fixedTokens()),
            budget.threshold, budget.window};
}

Circumstances Compactor::circumstances() const {
    return {.budget = budget(),
            .traits = m_sender.traits(),
            .prices = m_sender.prices(),
            .pace = m_pace,
            .speeds = m_sender.speeds(),
            .pins = m_journal.pins(),
            .settings = m_sender.settings(),
            .phase = m_phase,
            .overlapIsProven = m_sender.overlapIsProven(),
            .provenTooLong = m_provenTooLong.has_value(),
            .held = m_hold.isOnPath()};
}

void Compactor::advance() {
    if (m_phase != Phase::Waiting)
        warmIfUseful();
    else if (isForced())
        forceRoom();
    else
        takeTimeOrGo();
}

void Compactor::beginIfTime() {
    const Context &context = m_journal.context();
    if (m_next || m_sender.settings().timing == Timing::Blocking ||
        (m_hold.isOnPath() && context.tokens() < budget().deadline))
        return;
    if (const auto plan = planAhead(context, circumstances()))
        begin(*plan);
}

void Compactor::begin(const Plan &plan, const std::optional<Summary> &summary) {
    m_next = std::make_unique<Preparation>(m_journal, m_sender, m_heads, plan, budget());
    connect(m_next.get(), &Preparation::summarised, this, &Compactor::summarised);
    // Queued, since a warm-up can end in the middle of a decision.
    connect(&m_next->warmer(), &Warmer::progressed, this, &Compactor::advance, Qt::QueuedConnection);
    connect(&m_next->warmer(), &Warmer::gaveUp, this, [this](const QString &reason) {
        emit warned(u"The next context could not be warmed, so its first turn will be slower. %1"_s.arg(reason));
    });
    if (summary)
        m_next->setSummary(*summary);
    else if (plan.summarises)
        m_next->summarise(m_methods.first(m_journal.context(), circumstances(), m_demand), m_demand.value_or(Utf8()));
    reportProgress();
}

void Compactor::summarised() {
    const Summary summary = *m_next->summary();
    for (const Error &setback : summary.setbacks)
        emit warned(u"A way to summarise did not work. %1"_s.arg(setback.message));
    m_methods.learnFrom(summary);

    const bool hasRoom = budget().hasRoomFor(m_journal.context());
    // While there is room, excerpts are not needed, and they are not what was asked for.
    if (fellThrough(summary) &&
        ((m_demand && hasRoom) || failsTurnsToo(summary.setbacks.last(), m_sender.settings()))) {
        m_next->forget();
        drop(summary.setbacks.last().message);
        m_demand.reset();
        if (m_manual || (m_phase == Phase::Waiting && !hasRoom)) {
            release(failure(summary.setbacks.last()));
            return;
        }
    } else {
        reportProgress();
    }
    advance();
}

void Compactor::warmIfUseful() {
    if (!m_next)
        return;
    if (isTimeToWarm(*m_next, circumstances())) {
        if (m_sender.settings().prune)
            m_next->pruneOvergrownTail();
        m_next->warm();
    }
    reportProgress();
}

// The turn has room. It goes on with the rewrite if that is ready, else without, after a short wait if the work is
// behind.
void Compactor::takeTimeOrGo() {
    if (!m_next) {
        release({});
        return;
    }
    const Circumstances now = circumstances();
    const bool due = !m_next->isSummarising() && isDue(*m_next, now);
    const bool committed = due && !now.traits.keepsTwoPrefixes && m_next->warmer().hasBegun();
    if (due && (isWarmEnough(*m_next, now) || (committed && m_waited))) {
        if (const auto applied = apply(); !applied)
            emit warned(applied.error().message);
        release({});
        return;
    }
    warmIfUseful();
    const bool working = m_next->isSummarising() || m_next->warmer().isUnderWay();
    if (working && !m_waited && !m_waitLimit.isActive()) {
        if (const Seconds wait = committed ? longestWaitForWarmUp : timeWorthTaking(*m_next, now); wait > Seconds{}) {
            m_waitLimit.start(std::chrono::ceil<std::chrono::milliseconds>(wait));
            m_sender.openGap();
        }
    }
    if (!working || !m_waitLimit.isActive())
        release({});
}

// The turn cannot go on as it is. Each pass applies one rewrite, and measures again.
void Compactor::forceRoom() {
    if (const auto begun = beginForced(); !begun) {
        m_demand.reset();
        if (m_manual || isForced())
            release(begun);
        else
            advance();
        return;
    }
    if (m_next->isSummarising()) {
        m_next->hurry();
        return;
    }
    if (m_demand)
        if (const auto plan = planOnDemand(m_journal.context(), budget()))
            m_next->keepFrom(plan->firstKept);

    const Context future = m_next->future();
    Warmer &warmer = m_next->warmer();
    const bool paysTwice = !m_sender.traits().sharesCompute && !warmer.isUnderWay();
    if (warmsRewrites(circumstances()) && !paysTwice && !m_waited && budget().hasRoomFor(future) &&
        !warmer.hasCaughtUp(future)) {
        m_next->warm();
        if (warmer.isUnderWay()) {
            warmer.hurry();
            reportProgress();
            if (!m_waitLimit.isActive())
                m_waitLimit.start(longestWaitForWarmUp);
            return;
        }
    }
    m_demand.reset();
    if (const auto applied = apply(); !applied || !isForced())
        release(applied);
    else
        forceRoom();
}

Result<void> Compactor::beginForced() {
    const bool fresh = m_next && m_demand && !m_demandBegun;
    if (fresh && (!m_demand->isEmpty() || !m_next->plan().summarises || isLastResort(*m_next, circumstances()))) {
        m_next->forget();
        drop(u"A compaction was asked for."_s);
    }
    m_demandBegun = m_demand.has_value();
    if (m_next)
        return {};
    if (++m_rewritesInWait > mostRewritesInOneWait)
        return failure(ErrorCode::NoRoom,
                       u"The context does not fit the window, even after %1 rewrites. Leave out or "
                       u"unpin a message, or choose a model with a larger window."_s.arg(mostRewritesInOneWait));
    const Context &context = m_journal.context();
    const auto plan = m_demand ? planOnDemand(context, budget()) : planRoom(context, circumstances());
    if (!plan && !m_demand)
        if (const auto again = Preparation::shorterAgain(m_journal, budget(), m_heads(context.setup()).notes)) {
            begin(again->first, again->second);
            return {};
        }
    return plan.map([&](const Plan &found) { begin(found); });
}

Result<void> Compactor::apply() {
    const qint64 before = m_journal.context().tokens();
    return m_next->apply().map([&] {
        const qint64 after = m_journal.context().tokens();
        const QString verb = m_next->plan().summarises ? u"Compacted"_s : u"Shortened"_s;
        m_next.reset();
        m_sizeAtReply += after - before;
        report(State::Applied, u"%1 %2 to %3"_s.arg(verb, shortCount(before), shortCount(after)));
    });
}

void Compactor::drop(const QString &reason) {
    m_next.reset();
    report(State::Dropped, reason);
}

void Compactor::release(const Result<void> &outcome) {
    m_waitLimit.stop();
    m_phase = outcome ? Phase::Live : Phase::Resting;
    m_manual = false;
    if (m_next && m_sender.traits().sharesCompute)
        m_next->warmer().pause();
    std::exchange(m_done, nullptr)(outcome);
}

bool Compactor::isForced() const {
    const Context &context = m_journal.context();
    const bool blocks = m_sender.settings().timing == Timing::Blocking && context.tokens() >= budget().deadline &&
                        m_rewritesInWait == 0 && planRoom(context, circumstances());
    return m_demand || !budget().hasRoomFor(context) || blocks || (m_next && m_rewritesInWait > 0);
}

void Compactor::reportProgress() {
    report(progressOf(*m_next, circumstances()));
}

void Compactor::report(State state, const QString &detail) {
    const RewriteStatus status{state, detail, m_next && m_next->summary() ? m_next->summary()->text : Utf8()};
    if (std::exchange(m_status, status) != status)
        emit statusChanged(status);
}

} // namespace coppice
