#include "trials/probe.h"

#include "compaction/servers.h"
#include "context/tokens.h"
#include "engine/bookkeeper.h"
#include "trials/field_notes.h"

#include <QEventLoop>

namespace coppice {
namespace {

using Trait = CacheProfile::Trait;

constexpr int growingRequests = 3; // a router may hit the same cache once by luck
constexpr int allRequests = growingRequests + 5;
constexpr qint64 shortReply = 16;
constexpr qint64 longReply = 256;

// A third of the prompt is the system's. That is above the least that vendors cache, and enough for llama.cpp to take
// a warm-up for a continuation of the live prompt.
qint64 systemTokensOf(const Model &model) {
    return std::min<qint64>(1300, model.contextWindow / 5);
}

Request asking(const Prompt &prompt, qint64 maxOutput = shortReply) {
    return {prompt, Purpose::Probe, maxOutput, prompt.messages.size(), estimateTokens(prompt)};
}

Prompt followedBy(Prompt prompt, const Utf8 &question) {
    prompt.messages += {Role::Assistant, {Text{"Noted."}}};
    prompt.messages += {Role::User, {Text{question}}};
    return prompt;
}

// Sends each request once the one before has begun to answer, past the queue, since overlap is what is being tried.
Result<QList<Reply>> sendOverlapping(Engine &engine, QList<Request> requests) {
    QEventLoop loop;
    QList<Reply> replies(requests.size());
    Result<void> booked;
    qsizetype started = 0;
    qsizetype running = 0;
    std::function<void()> startNext = [&] {
        if (started < requests.size() && booked)
            booked = engine.bookkeeper().admit(0, requests[started]);
        if (started == requests.size() || !booked)
            return;
        const qsizetype index = started++;
        ++running;
        const Exchange *exchange = engine.models().send(requests[index], &loop);
        const auto handOver = [&, index] {
            if (started == index + 1)
                startNext();
        };
        QObject::connect(exchange, &Exchange::streamed, &loop, handOver);
        QObject::connect(exchange, &Exchange::finished, &loop, [&, index, handOver](const Reply &reply) {
            replies[index] = reply;
            if (const auto recorded = engine.bookkeeper().record(0, noEntry, noEntry, requests[index], reply); booked)
                booked = recorded;
            handOver();
            if (--running == 0)
                loop.quit();
        });
    };
    startNext();
    if (running > 0)
        loop.exec();
    return booked.map([&] { return replies; });
}

std::chrono::milliseconds waitOf(const Reply &reply) {
    return reply.timings.firstToken.value_or(reply.timings.total);
}

// Whether a request that repeats most of the `cold` one was served from the cache.
bool wasCached(const Reply &reply, const Reply &cold) {
    if (reply.usage && reply.usage->cacheReported)
        return reply.usage->cacheRead * 2 > reply.usage->prompt();
    return waitOf(reply) * 5 < waitOf(cold) * 2;
}

QString readingOf(const Reply &reply, const Reply &cold) {
    if (reply.usage && reply.usage->cacheReported)
        return u"%1 of %2 tokens cached"_s.arg(reply.usage->cacheRead).arg(reply.usage->prompt());
    return u"%1 ms to the first token, against %2 ms cold"_s.arg(waitOf(reply).count()).arg(waitOf(cold).count());
}

class Probe {
public:
    Probe(Engine &engine, const Model &model) : m_engine(engine) {
        const qint64 size = systemTokensOf(model);
        m_live.setup = {.model = model,
                        .system = {{u"probe"_s, unseenLine() + fieldNotes(size, 1)}},
                        .cacheKey = QString::fromLatin1(unseenLine().toHex())};
        m_live.messages = {{Role::User, {Text{fieldNotes(2 * size, 2) + "\n\nSay OK."}}}};
    }

    Result<CacheProfile> run() {
        return ask(m_live)
            .and_then([&](const Reply &cold) {
                m_cold = cold;
                m_profile.observeSpeeds(cold, 0);
                return tryReuse();
            })
            .and_then([&](bool reuses) { return reuses ? tryTwoPrefixes() : Result<void>(); })
            .and_then([&] { return tryOverlap(); })
            .map([&] { return m_profile; });
    }

private:
    Result<Reply> ask(const Prompt &prompt) {
        return sendOverlapping(m_engine, {asking(prompt)}).and_then([](const QList<Reply> &replies) -> Result<Reply> {
            if (replies.first().error)
                return failure(*replies.first().error);
            return replies.first();
        });
    }

    Result<Reply> grow() {
        m_live = followedBy(m_live, "Say OK again.");
        return ask(m_live);
    }

    Result<bool> tryReuse() {
        int hits = 0;
        for (int round = 0; round < growingRequests; ++round) {
            const auto reply = grow();
            if (!reply)
                return failure(reply.error());
            hits += wasCached(*reply, m_cold) ? 1 : 0;
            m_grown = *reply;
        }
        const bool reuses = hits * 2 > growingRequests;
        m_profile.find(Trait::Reuse, reuses,
                       u"%1 of %2 requests that only grew were cached; the last had %3."_s.arg(hits)
                           .arg(growingRequests)
                           .arg(readingOf(m_grown, m_cold)));
        return reuses;
    }

    Result<void> tryTwoPrefixes() {
        const Prompt other{m_live.setup, {{Role::User, {Text{unseenLine() + "Say OK."}}}}};
        return ask(other).and_then([&](const Reply &) { return grow(); }).map([&](const Reply &back) {
            m_profile.find(Trait::TwoPrefixes, wasCached(back, m_cold),
                           u"After another prompt, the first had %1."_s.arg(readingOf(back, m_cold)));
        });
    }

    Result<void> tryOverlap() {
        const QList requests{asking(followedBy(m_live, "Count from 1 to 100, in words."), longReply),
                             asking(followedBy(m_live, "Say OK once more."))};
        return sendOverlapping(m_engine, requests).map([&](const QList<Reply> &replies) {
            const Timings &slow = replies[0].timings;
            const qint64 slowEnded = slow.startedAt + slow.total.count();
            const qint64 quickSent = replies[1].timings.startedAt;
            if (replies[0].usage && !replies[0].error)
                m_profile.observeSpeeds(replies[0], replies[0].usage->prompt());
            if (replies[0].error || replies[1].error)
                m_profile.find(Trait::Overlap, false, u"A request failed beside another."_s);
            else if (quickSent + waitOf(replies[1]).count() < slowEnded)
                findOverlap();
            else if (slowEnded - quickSent > 3 * waitOf(m_grown).count()) // else it was over too soon to tell
                m_profile.find(Trait::Overlap, false, u"A request waited until another had ended."_s);
        });
    }

    // llama.cpp overlaps small requests, but fails both when they are large.
    void findOverlap() {
        if (knownCacheTraits(m_live.setup).overlapsRequests)
            m_profile.find(Trait::Overlap, true, u"A request was answered while another was being written."_s);
    }

    Engine &m_engine;
    Prompt m_live;
    Reply m_cold;
    Reply m_grown;
    CacheProfile m_profile;
};

} // namespace

Usage usageOfProbe(const Model &model) {
    return {.uncachedInput = allRequests * 3 * systemTokensOf(model), .output = allRequests * shortReply + longReply};
}

Result<void> probe(Engine &engine, const Model &model) {
    return Probe(engine, model).run().map([&](const CacheProfile &profile) {
        engine.servers().setProfile(model, profile);
    });
}

} // namespace coppice
