#include "compaction/sender.h"

#include "compaction/pace.h"

#include <QDateTime>

namespace coppice {

using namespace std::chrono_literals;

Sender::Sender(Servers &servers, const Journal &journal, const Settings &settings, Accounts accounts)
    : m_servers(servers), m_journal(journal), m_settings(settings), m_accounts(std::move(accounts)) {
    connect(&journal, &Journal::moved, this, [this] { m_previous.reset(); });
    connect(&journal, &Journal::appended, this, [this](const EntryPtr &entry) {
        if (entry->kind() == Kind::Rewrite || entry->kind() == Kind::Setup)
            m_previous.reset();
    });
}

Call *Sender::sendTurn(const Request &request, QObject *parent) {
    const CacheTraits traits = this->traits();
    m_repeating = repeatedTokens();
    Manners manners{.parallel = traits.overlapsRequests, .mixes = traits.overlapsRequests};
    if (traits.sharesCompute && !overlapIsProven() && speeds().known()) {
        // Overlap is tried on a turn with little to read, where a wrong guess is cheap and soon seen.
        const qint64 cold = request.estimatedTokens - (traits.reusesPrefixes ? m_repeating : 0);
        const Seconds reading = timeFor(cold, speeds().prefill);
        const Seconds slice = sliceFor(speeds());
        manners.mixes = manners.mixes && (reading <= slice || !traits.resumesReplies || !traits.reusesPrefixes);
        manners.patience = std::chrono::ceil<std::chrono::milliseconds>(reading * 1.5 + slice);
    }
    return send(request, manners, m_journal.leaf(), parent);
}

void Sender::recordTurn(const Request &request, const Reply &reply, EntryId leaf, EntryId produced) {
    record(request, reply, leaf, produced);
    if (reply.error || !reply.usage)
        return;
    CacheProfile profile = m_servers.profileOf(model());
    profile.observeReuse(reply, m_repeating, m_previous && m_previous->warmedSince);
    profile.observeSpeeds(reply, m_repeating);
    update(model(), profile);
    m_previous = {reply.usage->prompt(), reply.timings.startedAt};
}

Call *Sender::sendAside(const Request &request, EntryId leaf, QObject *parent, const std::optional<Rewrite> &assumed) {
    const CacheTraits traits = this->traits();
    // On one GPU a second reply costs a live turn little, but a second prefill halves its speed.
    const bool light = request.purpose == Purpose::Summary || !traits.sharesCompute;
    Call *call = send(withDeparture(request, leaf, assumed),
                      {.background = true,
                       .parallel = traits.overlapsRequests && !traits.sharesCompute,
                       .mixes = traits.overlapsRequests && light},
                      leaf, parent);
    connect(call, &Call::started, this, [this, call] {
        if (m_previous && call->request().purpose == Purpose::WarmUp)
            m_previous->warmedSince = true;
    });
    if (request.purpose == Purpose::Summary && request.reusedMessages > 0 && traits.sharesCompute)
        connect(
            call, &Call::firstToken, call, [this, call, leaf] { tryOverlapBeside(*call, leaf); }, Qt::QueuedConnection);
    recordWhenFinished(call, leaf);
    return call;
}

// If the store cannot be read, the request still goes out; it only cannot be inspected.
Request Sender::withDeparture(Request request, EntryId leaf, const std::optional<Rewrite> &assumed) const {
    const Result<Context> path = leaf == m_journal.leaf() ? m_journal.context() : m_journal.contextAt(leaf);
    request.departure = path ? departureOf(request.prompt, *path, assumed) : Departure{};
    if (path && !request.quoted.isEmpty())
        if (const auto leafText = m_journal.wholeText(leaf))
            cutQuotation(request.departure, request.quoted, quotableText(*path, *leafText));
    return request;
}

// Asks for one token of a prompt that is cached. If that has to wait for the summary, nobody else does.
void Sender::tryOverlapBeside(const Call &summary, EntryId leaf) {
    if (!summary.isStreaming() || !summary.manners().background || !traits().overlapsRequests || overlapIsProven() ||
        !speeds().known())
        return;
    Request probe = summary.request();
    probe.prompt.messages.resize(probe.reusedMessages);
    probe.purpose = Purpose::Probe;
    probe.maxOutput = 1;
    const auto patience = std::chrono::ceil<std::chrono::milliseconds>(sliceFor(speeds()));
    recordWhenFinished(send(withDeparture(probe, leaf), {.patience = patience}, leaf, this), leaf);
}

void Sender::recordWhenFinished(Call *call, EntryId leaf) {
    connect(call, &Call::finished, this,
            [this, call, leaf](const Reply &reply) { record(call->request(), reply, leaf, noEntry); });
}

bool Sender::overlapIsProven() const {
    return m_servers.profileOf(model()).findings().value(CacheProfile::Trait::Overlap).holds ||
           settings().overlapsRequests.value_or(false);
}

void Sender::learn(CacheProfile::Trait trait, bool holds, const QString &evidence) {
    CacheProfile profile = m_servers.profileOf(model());
    profile.find(trait, holds, evidence);
    update(model(), profile);
}

Call *Sender::send(const Request &request, const Manners &manners, EntryId leaf, QObject *parent) {
    const auto launch = [this](Request &attempt, QObject *owner) {
        return m_accounts.admit(attempt).map([&] { return m_servers.client().send(attempt, owner); });
    };
    auto *call = new Call(request, manners, launch, parent);
    connect(call, &Call::warned, this, &Sender::warned);
    connect(call, &Call::retrying, this,
            [this, call, leaf](const Reply &failed) { record(call->request(), failed, leaf, noEntry); });
    connect(call, &Call::overlapped, this, [this](bool well) {
        learn(CacheProfile::Trait::Overlap, well,
              well ? u"A request was answered while a summary was being written."_s
                   : u"A request queued or failed beside background work."_s);
    });
    m_servers.queueOf(request.prompt.setup.model).add(call);
    return call;
}

void Sender::record(const Request &request, const Reply &reply, EntryId leaf, EntryId produced) {
    if (reply.timings.startedAt == 0)
        return;
    if (const auto recorded = m_accounts.record(leaf, produced, request, reply); !recorded)
        emit warned(u"A request is not yet in the ledger. %1"_s.arg(recorded.error().message));
}

void Sender::update(const Model &model, const CacheProfile &profile) {
    const auto before = m_servers.profileOf(model).findings();
    m_servers.setProfile(model, profile);
    for (const auto &[trait, finding] : profile.findings().asKeyValueRange())
        if (!finding.holds && before.value(trait, {true}).holds)
            emit warned(u"%1 Coppice no longer assumes that this server %2."_s.arg(finding.evidence, nameOf(trait)));
}

qint64 Sender::repeatedTokens() const {
    if (!m_previous)
        return 0;
    // After a long pause a miss may only mean that the cache has expired.
    const std::chrono::milliseconds age{QDateTime::currentMSecsSinceEpoch() - m_previous->startedAt};
    return age < std::max<std::chrono::seconds>(traits().lifetime, 5min) ? m_previous->promptTokens : 0;
}

} // namespace coppice
