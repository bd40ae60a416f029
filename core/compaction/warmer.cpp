#include "compaction/warmer.h"

#include "compaction/pace.h"

namespace coppice {

Request warmUpRequest(const Context &context, Purpose purpose) {
    Request request{context.promptThrough(context.lastReply()), purpose, 1};
    const QList<Message> &messages = request.prompt.messages;
    // The results that close the last reply's calls are placeholders, which no later request repeats.
    request.reusedMessages = messages.size();
    while (request.reusedMessages > 0 && messages[request.reusedMessages - 1].role == Role::Tool)
        --request.reusedMessages;
    request.estimatedTokens = context.tokensThrough(context.lastReply());
    return request;
}

qint64 WarmMark::unread(const Context &future) const {
    return through ? future.tokensFrom(*through + 1) : future.tokens() - future.fixedTokens();
}

qint64 WarmMark::debt(const Context &future) const {
    return std::max<qint64>(0, unread(future) - future.tokensFrom(future.lastReply() + 1) - beyond);
}

WarmMark WarmMark::before(EntryId changed, const Context &future) const {
    if (through && *through >= changed)
        return {changed - 1};
    return {through, std::min(beyond, unread(future) - future.tokensFrom(changed))};
}

Warmer::~Warmer() {
    blockSignals(true);
    pause();
}

void Warmer::reset(const Context &present, const Context &future) {
    pause();
    m_mark = {};
    m_failures = 0;
    m_begun = m_finishedOnce = false;
    if (present.setup() != future.setup() || present.compaction() != future.compaction())
        return;
    const auto differs = std::ranges::mismatch(present.items(), future.items()).in1;
    m_mark.through = differs == present.items().end() ? future.lastReply() : differs->id() - 1;
}

void Warmer::warm(const Context &future, EntryId leaf, const Rewrite &rewrite) {
    const EntryId target = future.lastReply();
    if (m_call || hasGivenUp() || (m_mark.through && *m_mark.through >= target))
        return;
    const Request request = warmUpRequest(future, Purpose::WarmUp);
    if (request.prompt.messages.isEmpty()) {
        m_mark.through = target;
        return;
    }
    m_running.invalidate();
    m_call = m_sender.sendAside(request, leaf, this, rewrite);
    connect(m_call, &Call::started, this, [this] {
        m_begun = true;
        m_running.start();
    });
    connect(m_call, &Call::finished, this, [this, target](const Reply &reply) { ended(reply, target); });
}

void Warmer::hurry() {
    if (m_call)
        m_call->hurry();
}

void Warmer::pause() {
    if (m_call)
        m_call->cancel();
}

bool Warmer::hasCaughtUp(const Context &future) const {
    // What an interrupted request achieved is a guess, so only a finished one counts here.
    return m_mark.through && m_mark.beyond == 0 && m_mark.debt(future) <= future.tokensThrough(future.lastReply()) / 25;
}

void Warmer::ended(const Reply &reply, EntryId target) {
    m_call = nullptr;
    if (!reply.error) {
        m_mark = {target};
        m_finishedOnce = true;
    } else if (reply.error->code == ErrorCode::Cancelled || reply.error->code == ErrorCode::Yielded) {
        constexpr double kept = 0.85; // the batch that was in hand is lost
        const Seconds ran = m_running.isValid() ? std::chrono::milliseconds(m_running.elapsed()) : Seconds{};
        m_mark.beyond += static_cast<qint64>(ran.count() * m_sender.speeds().prefill * kept);
    } else if (++m_failures; hasGivenUp()) {
        emit gaveUp(reply.error->message);
    }
    if (!reply.error || reply.error->code != ErrorCode::Cancelled)
        emit progressed();
}

} // namespace coppice
