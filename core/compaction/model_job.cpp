#include "compaction/model_job.h"

#include "context/tokens.h"

#include <QMutex>

namespace coppice {
namespace {

Utf8 reasoningOf(const Blocks &blocks) {
    Utf8 text;
    for (const Reasoning &reasoning : blocksOf<Reasoning>(blocks))
        text += reasoning.text;
    return text;
}

// A reply and its continuation, as one.
Blocks joined(const Blocks &begun, const Blocks &rest) {
    Blocks blocks;
    if (const auto thoughts = blocksOf<Reasoning>(begun + rest); !thoughts.isEmpty())
        blocks += Reasoning{reasoningOf(begun + rest), thoughts.first().opaque};
    if (const Utf8 text = textOf(begun) + textOf(rest); !text.trimmed().isEmpty())
        blocks += Text{text};
    for (const ToolCall &call : blocksOf<ToolCall>(rest))
        blocks += call;
    return blocks;
}

// A server that cannot resume takes the partial reply for a whole one, and writes another from the top.
bool beginsAgain(const Blocks &begun, const Blocks &rest) {
    constexpr qsizetype opening = 7;
    const Utf8 text = textOf(begun).trimmed();
    return text.size() >= opening && textOf(rest).trimmed().startsWith(text.first(opening));
}

Request resuming(Request request, const Blocks &begun) {
    if (begun.isEmpty())
        return request;
    request.prompt.messages += {Role::Assistant, begun};
    const qint64 written = estimateTokens(request.prompt.messages.last());
    request.estimatedTokens += written;
    request.maxOutput = std::max(request.maxOutput / 8, request.maxOutput - written);
    return request;
}

} // namespace

// Lets the worker reach the job for as long as that lives.
struct ModelJob::Link {
    QMutex mutex;
    ModelJob *job = nullptr;
};

ModelJob::ModelJob(Sender &sender, EntryId leaf) : m_sender(sender), m_leaf(leaf), m_link(std::make_shared<Link>()) {
    m_link->job = this;
}

ModelJob::~ModelJob() {
    {
        const QMutexLocker lock(&m_link->mutex);
        m_link->job = nullptr;
    }
    if (m_call)
        m_call->cancel(); // so that it reaches the ledger
}

void ModelJob::revise(EntryId leaf, const std::function<std::optional<Request>(const Request &)> &revised) {
    const auto request = m_call && m_call->isWaiting() ? revised(m_question.request) : std::nullopt;
    if (!request)
        return;
    m_call->disconnect(this);
    m_call->cancel();
    m_leaf = leaf;
    send({*request, m_question.answer, m_question.begun});
}

void ModelJob::hurry() {
    m_hurried = true;
    if (m_call)
        m_call->hurry();
}

// These workers mostly wait, so they must not take the threads of those that compute.
QThreadPool &ModelJob::pool() {
    static QThreadPool waiting;
    waiting.setMaxThreadCount(64);
    return waiting;
}

Ask ModelJob::asker() const {
    return [link = m_link](const Request &request) {
        auto answer = std::make_shared<QPromise<Reply>>();
        answer->start();
        QFuture<Reply> future = answer->future();
        {
            // A promise that dies with the job cancels its future.
            const Question question{request, std::move(answer)};
            const QMutexLocker lock(&link->mutex);
            if (ModelJob *job = link->job)
                QMetaObject::invokeMethod(job, [job, question] { job->send(question); });
        }
        future.waitForFinished();
        return future.isCanceled() ? Reply{.error = Error{ErrorCode::Cancelled}} : future.result();
    };
}

void ModelJob::send(const Question &question) {
    m_question = question;
    m_writtenBytes = textOf(question.begun).size();
    m_call = m_sender.sendAside(resuming(question.request, question.begun), m_leaf, this);
    if (m_hurried)
        m_call->hurry();
    connect(m_call, &Call::streamed, this,
            [this](const Delta &delta) { m_writtenBytes += delta.kind == Delta::Kind::Text ? delta.text.size() : 0; });
    connect(m_call, &Call::retrying, this, [this](const Reply &failed) {
        if (m_hurried && !std::exchange(m_hasToldOfRetries, true)) // someone waits for it
            emit m_sender.warned(u"Making room takes longer, since a request failed and is being tried again. %1"_s.arg(
                failed.error->message));
    });
    connect(m_call, &Call::finished, this, &ModelJob::continueOrAnswer);
}

void ModelJob::continueOrAnswer(Reply reply) {
    const auto [request, answer, begun] = std::exchange(m_question, {});
    const auto failedWith = [&](ErrorCode code) { return reply.error && reply.error->code == code; };
    const bool refusedToResume = !begun.isEmpty() && failedWith(ErrorCode::Rejected);
    if (refusedToResume || beginsAgain(begun, reply.blocks))
        m_sender.learn(CacheProfile::Trait::Resuming, false, u"A summary that gave way could not be continued."_s);
    else
        reply.blocks = joined(begun, reply.blocks);

    if (refusedToResume || failedWith(ErrorCode::Yielded)) {
        const bool resumes = m_sender.traits().resumesReplies && blocksOf<ToolCall>(reply.blocks).isEmpty();
        send({request, answer, resumes ? reply.blocks : Blocks()});
        return;
    }
    answer->addResult(std::move(reply));
    answer->finish();
}

} // namespace coppice
