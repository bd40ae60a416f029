#include "providers/reply_review.h"

#include "providers/services.h"
#include "providers/wire/outgoing.h"

namespace coppice {
namespace {

bool endsInUnseenImage(const Prompt &prompt) {
    if (prompt.setup.model.seesImages)
        return false;
    const QList<Message> &all = prompt.messages;
    const auto lastReply = std::ranges::find(all.rbegin(), all.rend(), Role::Assistant, &Message::role);
    return std::any_of(all.rbegin(), lastReply,
                       [](const Message &message) { return !blocksOf<Image>(message.blocks).isEmpty(); });
}

bool holdsSignedReasoning(const Blocks &blocks) {
    return std::ranges::any_of(blocksOf<Reasoning>(blocks), &Reasoning::isSigned);
}

} // namespace

QStringList ReplyReview::warningsFor(const Request &request, const Reply &reply) {
    if (request.purpose != Purpose::Turn)
        return {};
    const Setup &setup = request.prompt.setup;
    QStringList warnings;
    if (const auto truncation = reply.usage ? truncationIn(request.prompt, reply.usage->prompt()) : std::nullopt)
        warnings += *truncation;
    if (!setup.tools.isEmpty() && blocksOf<ToolCall>(reply.blocks).isEmpty() &&
        textOf(reply.blocks).trimmed().endsWith("</tool_call>"))
        warnings +=
            aboutServer(u"The model wrote a tool call that %1 passed on as text. Start llama-server with --jinja, "
                        u"or vLLM and SGLang with the model's --tool-call-parser."_s,
                        setup.model);
    if (endsInUnseenImage(request.prompt))
        warnings += u"%1 cannot see images, so it was only told that there is one. Switch to a model that can."_s.arg(
            setup.model.id);
    if (firstDropsSignedReasoning(request.prompt, reply.blocks))
        warnings += u"The model's earlier reasoning is no longer sent: the server accepts it only from the same model "
                    u"and after an unchanged context. Its replies are kept."_s;
    return warnings;
}

// It happens at every compaction, so once is enough.
bool ReplyReview::firstDropsSignedReasoning(const Prompt &prompt, const Blocks &reply) {
    const QString &tree = prompt.setup.cacheKey;
    if (m_toldOfDroppedReasoning.contains(tree))
        return false;
    QSet<EntryId> &signedAfter = m_signedAfter[tree];
    EntryId previous = noEntry;
    for (const Message &message : prompt.messages) {
        if (holdsSignedReasoning(message.blocks))
            signedAfter += previous;
        else if (message.role == Role::Assistant && signedAfter.contains(previous))
            m_toldOfDroppedReasoning += tree;
        previous = message.entry;
    }
    if (holdsSignedReasoning(reply))
        signedAfter += previous;
    return m_toldOfDroppedReasoning.contains(tree);
}

// A prompt that only grew cannot count fewer tokens, except for the reasoning that a chat template drops.
std::optional<QString> ReplyReview::truncationIn(const Prompt &prompt, qint64 tokens) {
    const Service &service = serviceNamed(prompt.setup.model.service);
    if (service.truncationFix.isEmpty())
        return {};
    const std::unique_ptr<Turn> last(m_lastTurns.take(prompt.setup.cacheKey));
    m_lastTurns.insert(prompt.setup.cacheKey, new Turn{prompt, tokens});
    if (!last || tokens >= last->tokens || last->prompt.setup != prompt.setup ||
        last->prompt.messages != prompt.messages.mid(0, last->prompt.messages.size()))
        return {};

    qint64 droppable = 0;
    for (const Message &message : std::as_const(last->prompt.messages))
        droppable += reasoningTextOf(message).size() / 2;
    if (tokens + droppable >= last->tokens)
        return {};
    const QString counts =
        u" it read %1 tokens after %2, although the conversation grew. "_s.arg(tokens).arg(last->tokens);
    return aboutServer(u"%1 is silently dropping part of the prompt:"_s + counts + service.truncationFix,
                       prompt.setup.model);
}

} // namespace coppice
