#include "compaction/compactor.h"

#include "context/cuts.h"

namespace coppice {
namespace {

using namespace std::chrono_literals;
using State = RewriteStatus::State;
using Timing = ContextSettings::Timing;

constexpr auto longestWaitForWarmUp = 90s;
constexpr int mostRewritesInOneWait = 6;
// After so many compactions in a row whose summaries were all refused, the model is not asked unless the user asks.
constexpr int mostRefusedInARow = 3;

QString holdKey(SessionId session) {
    return u"compaction held %1"_s.arg(session);
}

// Whether a turn would fail just as the summary did. Excerpts would then lose detail for nothing.
bool failsTurnsToo(const Error &error, const ContextSettings &settings) {
    return error.code == ErrorCode::Unreachable ||
           (error.code == ErrorCode::Authentication && settings.summaryModel.isEmpty());
}

} // namespace

Compactor::Compactor(Journal &journal, Sender &sender, HeadSource heads)
    : m_journal(journal),
      m_sender(sender),
      m_heads(std::move(heads)),
      m_keepAlive(journal, sender),
      m_heldAt(journal.store().facts().get(holdKey(journal.session())).value_or(QByteArray()).toLongLong()) {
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
    report(warms() ? State::Warming : State::Ready);
    advance();
    return {};
}

void Compactor::hold() {
    m_heldAt = m_journal.leaf();
    (void)m_journal.store().facts().put(holdKey(m_journal.session()), QByteArray::number(m_heldAt)); // lasts until exit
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
    else if (m_next && !m_next->isSummarising())
        report(warms() ? State::Warming : State::Ready);
    // Looking at a session must not cost money, so only a free server is put to work before the next request.
    if (m_next && (m_phase == Phase::Waiting || m_sender.traits().sharesCompute))
        advance();
    else if (m_next && !m_next->isSummarising())
        report(State::Ready);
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
    return {budget(),          m_sender.traits(), m_sender.prices(),         m_pace,
            m_sender.speeds(), m_journal.pins(),  m_sender.settings().prune, m_sender.overlapIsProven()};
}

void Compactor::advance() {
    if (m_phase == Phase::Waiting && isForced()) {
        forceRoom();
        return;
    }
    if (m_phase == Phase::Waiting)
        takeTimeOrGo();
    else
        warmIfUseful();
}

void Compactor::beginIfTime() {
    const Context &context = m_journal.context();
    if (m_next || m_sender.settings().timing == Timing::Blocking || (isHeld() && context.tokens() < budget().deadline))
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
        m_next->summarise(firstMethod(), m_demand.value_or(Utf8()));
    report(m_next->isSummarising() ? State::Summarising : warms() ? State::Warming : State::Ready);
}

Compaction::Method Compactor::firstMethod() const {
    using Choice = ContextSettings::Summary;
    const ContextSettings &settings = m_sender.settings();
    const Context &context = m_journal.context();
    if (settings.summary == Choice::Extractive || (m_refusedInARow >= mostRefusedInARow && !m_demand))
        return Compaction::Method::Extractive;
    const bool cached = m_sender.traits().reusesPrefixes && context.unconfirmedTokens() < context.tokens();
    const bool replayPays = cached && !m_provenTooLong && settings.summaryModel.isEmpty();
    return settings.summary == Choice::Replay || (settings.summary == Choice::Automatic && replayPays)
               ? Compaction::Method::Replay
               : Compaction::Method::Serialised;
}

void Compactor::summarised() {
    const Summary summary = *m_next->summary();
    const bool fellThrough = summary.method == Compaction::Method::Extractive && !summary.setbacks.isEmpty();
    for (const Error &setback : summary.setbacks)
        emit warned(u"A way to summarise did not work. %1"_s.arg(setback.message));
    if (summary.method != Compaction::Method::Extractive)
        m_refusedInARow = 0;
    else if (fellThrough && summary.setbacks.last().code == ErrorCode::BadSummary)
        ++m_refusedInARow;

    const bool hasRoom = budget().hasRoomFor(m_journal.context());
    // While there is room, excerpts are not needed, and they are not what was asked for.
    if (fellThrough && ((m_demand && hasRoom) || failsTurnsToo(summary.setbacks.last(), m_sender.settings()))) {
        m_next->forget();
        drop(summary.setbacks.last().message);
        m_demand.reset();
        if (m_manual || (m_phase == Phase::Waiting && !hasRoom)) {
            release(failure(summary.setbacks.last()));
            return;
        }
    } else {
        report(warms() ? State::Warming : State::Ready);
    }
    advance();
}

void Compactor::warmIfUseful() {
    if (!m_next || m_next->isSummarising() || !warms())
        return;
    Warmer &warmer = m_next->warmer();
    const CacheTraits traits = m_sender.traits();
    bool useful = m_phase != Phase::Live;
    if (!traits.sharesCompute) // every warm-up is paid for, so there is one, just before it is needed
        useful = !warmer.hasFinishedOnce() && isDue(std::llround(m_pace.growth()));
    else if (!traits.keepsTwoPrefixes) // it evicts the live prefix, so there is no way back
        useful = useful && isDue() && (m_phase == Phase::Resting || warmer.hasBegun());
    if (useful && m_sender.settings().prune)
        m_next->pruneOvergrownTail();
    if (useful)
        warmer.warm(m_next->future(), m_journal.leaf());
    const bool waitsItsTurn = !warmer.isUnderWay() && (!traits.sharesCompute || !traits.keepsTwoPrefixes);
    report(warmer.hasFinishedOnce() || warmer.hasGivenUp() || waitsItsTurn ? State::Ready : State::Warming);
}

// The turn has room. It goes on with the rewrite if that is ready, else without, after a short wait if the work is
// behind.
void Compactor::takeTimeOrGo() {
    if (!m_next) {
        release({});
        return;
    }
    const bool committed = !m_sender.traits().keepsTwoPrefixes && m_next->warmer().hasBegun() && isDue();
    if (!m_next->isSummarising() && isDue() && (isWarmEnough() || (committed && m_waited))) {
        if (const auto applied = apply(); !applied)
            emit warned(applied.error().message);
        release({});
        return;
    }
    warmIfUseful();
    const bool working = m_next->isSummarising() || m_next->warmer().isUnderWay();
    if (working && !m_waited && !m_waitLimit.isActive()) {
        if (const Seconds wait = committed ? longestWaitForWarmUp : timeWorthTaking(); wait > Seconds{}) {
            m_waitLimit.start(std::chrono::ceil<std::chrono::milliseconds>(wait));
            m_sender.openGap();
        }
    }
    if (!working || !m_waitLimit.isActive())
        release({});
}

Seconds Compactor::timeWorthTaking() const {
    const Circumstances now = circumstances();
    const bool summarising = m_next->isSummarising();
    const qint64 toWarm = summarising ? m_next->tailTokens() : m_next->warmer().mark().debt(m_next->future());
    const Backlog backlog = backlogOf(m_next->tokensToWrite(), toWarm, now);
    const bool gapsHelp = summarising ? !backlog.writesBesideTurns && now.traits.resumesReplies &&
                                            now.traits.sharesCompute && now.traits.reusesPrefixes
                                      : backlog.warmsInGaps;
    if (!gapsHelp)
        return {};
    // The last of the warm-up is what the turn would have to read itself.
    const Seconds slice = sliceFor(now.speeds);
    if (!summarising && isDue() && !now.speeds.known())
        return longestWaitForWarmUp;
    if (!summarising && isDue() && Seconds{static_cast<double>(toWarm) / now.speeds.prefill} <= slice)
        return slice * 1.15;
    qint64 tokensLeft = now.budget.deadline - m_journal.context().tokens();
    // With no pause to wait for, every token beyond a whole tail would only be one more to warm.
    if (!pausesHelp(m_pace, now.speeds) && !summarising && isDue(now.budget.keptTail))
        tokensLeft = std::min(tokensLeft, now.budget.keptTail - m_next->tailTokens());
    return timeToTake(backlog, tokensLeft, m_pace, now.speeds);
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
    if (warms() && !paysTwice && !m_waited && budget().hasRoomFor(future) && !warmer.hasCaughtUp(future)) {
        warmer.warm(future, m_journal.leaf());
        if (warmer.isUnderWay()) {
            warmer.hurry();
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
    if (fresh && (!m_demand->isEmpty() || !m_next->plan().summarises || isLastResort())) {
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
    if (plan || m_demand || !context.compaction())
        return plan.map([&](const Plan &found) { begin(found); });

    // A message that was unpinned stands beside the summary until that is applied again.
    const Compaction &present = *context.compaction();
    const Plan again{m_journal.leaf(), present.firstKept, true};
    const Context future = Preparation(m_journal, m_sender, m_heads, again, budget()).future();
    if (future.compaction()->appendix.size() >= present.appendix.size())
        return failure(plan.error());
    begin(again, Summary{present.summary, present.method});
    return {};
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

bool Compactor::isHeld() const {
    return m_heldAt >= m_journal.context().lastRewrite() && m_heldAt != noEntry && m_journal.isOnPath(m_heldAt);
}

bool Compactor::isLastResort() const {
    return m_next->summary() && m_next->summary()->method == Compaction::Method::Extractive &&
           m_sender.settings().summary != ContextSettings::Summary::Extractive;
}

// Whether the rewrite would be applied, once warm, when the context has grown by `growth`.
bool Compactor::isDue(qint64 growth) const {
    const Context &context = m_journal.context();
    const Budget budget = this->budget();
    if (isLastResort() || isHeld())
        return context.tokens() + growth > budget.limit;
    if (m_sender.settings().timing == Timing::Late && context.tokens() + growth < budget.deadline)
        return false;
    return m_next->tailTokens() + growth >= budget.keptTail;
}

bool Compactor::isWarmEnough() const {
    Warmer &warmer = m_next->warmer();
    if (!warms() || warmer.hasGivenUp())
        return true;
    return m_sender.traits().sharesCompute ? warmer.hasCaughtUp(m_next->future()) : warmer.hasFinishedOnce();
}

bool Compactor::warms() const {
    return m_sender.traits().reusesPrefixes && m_sender.settings().timing != Timing::Blocking;
}

void Compactor::report(State state, const QString &detail) {
    const RewriteStatus status{state, detail, m_next && m_next->summary() ? m_next->summary()->text : Utf8()};
    if (std::exchange(m_status, status) != status)
        emit statusChanged(status);
}

} // namespace coppice
