#include "providers/wire/reply_reader.h"

#include "base/valid_json.h"
#include "providers/services.h"
#include "providers/wire/outgoing.h"
#include "providers/wire/server_errors.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <QSet>

namespace coppice {
namespace {

// Far above any reply, whose events are some 60 times as long as its text.
constexpr qint64 longestBody = 256'000'000;

bool isBlankBlock(const Block &block) {
    if (const Text *text = std::get_if<Text>(&block))
        return text->text.isEmpty();
    const Reasoning *reasoning = std::get_if<Reasoning>(&block);
    return reasoning && reasoning->text.isEmpty() && !reasoning->isSigned;
}

void completeCalls(Blocks &blocks) {
    QSet<QString> ids;
    for (Block &block : blocks) {
        auto *call = std::get_if<ToolCall>(&block);
        if (!call)
            continue;
        if (call->id.isEmpty() || ids.contains(call->id))
            call->id = u"call_%1"_s.arg(QRandomGenerator::global()->generate64(), 16, 16, QChar(u'0'));
        ids += call->id;
        if (call->arguments.trimmed().isEmpty())
            call->arguments = "{}";
    }
}

} // namespace

ReplyReader::ReplyReader(Request request)
    : m_request(std::move(request)),
      m_format(wireFormatOf(m_request.prompt.setup.model)),
      m_splitter(m_format.streamsLines),
      m_decoder(m_format.decoder()) {}

void ReplyReader::feed(QByteArrayView bytes) {
    m_received += bytes.size();
    if (!m_isStream)
        m_unread += bytes;
    for (const EventSplitter::Event &event : m_splitter.feed(bytes)) {
        m_isStream = true;
        read(event);
    }
}

bool ReplyReader::isDone() const {
    // A thinking budget forces a large cap on a warm-up, whose work is done once the model begins.
    const bool warmUpRunsOn = onlyWarms(m_request) && m_format.api == api::messages && m_draft.usage &&
                              !m_draft.blocks.isEmpty() && std::holds_alternative<Reasoning>(m_draft.blocks.first()) &&
                              !m_request.prompt.setup.generation.thinking.isEmpty();
    return m_draft.ended || m_draft.error || m_isGarbled || m_received > longestBody || m_draft.isOverfull() ||
           warmUpRunsOn;
}

void ReplyReader::read(const EventSplitter::Event &event) {
    if (m_draft.ended || m_draft.error || m_isGarbled || m_draft.isOverfull())
        return;
    if (event.data == "[DONE]") {
        m_draft.ended = true;
        return;
    }
    const QByteArray bytes = toValidJson(event.data);
    const QJsonDocument document = QJsonDocument::fromJson(bytes);
    const QJsonObject object = document.object();
    const QJsonValue error = object[u"error"];
    if (event.name == "error" || error.isObject() || error.isString() || object[u"type"] == u"error"_s)
        m_draft.error = document.isObject() ? object : QJsonObject{{"error", QString::fromUtf8(bytes)}};
    else if (document.isObject())
        m_decoder->read(object, bytes, m_draft);
    else // Going on would lose a piece of the reply without a word.
        m_isGarbled = bytes.startsWith('{');
}

Reply ReplyReader::partial() const {
    Reply reply{.blocks = m_draft.blocks, .usage = m_draft.usage, .sideUsage = m_draft.sideUsage, .accepted = true};
    reply.blocks.removeIf(isBlankBlock);
    completeCalls(reply.blocks);
    const Service &service = serviceNamed(m_request.prompt.setup.model.service);
    if (reply.usage && reply.usage->cacheRead == 0 && service.countsCacheOnlyInOwnApi && m_format.api != service.api)
        reply.usage->cacheReported = false;
    return reply;
}

Reply ReplyReader::finish() {
    const bool wasGarbled = m_isGarbled;
    const QList<EventSplitter::Event> last = m_splitter.finish();
    for (const EventSplitter::Event &event : last)
        read(event);
    if (!m_isStream && last.isEmpty())
        read({.data = m_unread.trimmed()});
    m_isGarbled = wasGarbled; // half an event at the end is a cut

    Reply reply = partial();
    judge(reply);
    return reply;
}

void ReplyReader::judge(Reply &reply) const {
    using Stop = ReplyDraft::Stop;
    const Model &model = m_request.prompt.setup.model;
    const auto fail = [&](ErrorCode code, const QString &what, bool retryable) {
        reply.error = Error{code, aboutServer(what, model)};
        reply.retryable = retryable;
    };
    const QByteArray start = m_unread.left(64).trimmed();
    const bool isWhole = m_draft.stop != Stop::Unsaid || (onlyWarms(m_request) && isDone() && !m_draft.ended) ||
                         (m_draft.ended && serviceNamed(model.service).mayOmitFinishReason);

    if (m_draft.error) {
        explainFailure({.status = 200, .body = QJsonDocument(*m_draft.error).toJson()}, model, reply);
        reply.accepted = m_draft.recognised;
    } else if (m_received > longestBody) {
        fail(ErrorCode::BadReply, u"%1 sent over 256 MB for one reply."_s, false);
    } else if (m_draft.isOverfull()) {
        fail(ErrorCode::BadReply, u"%1 sent over 1,000 tool calls or other blocks in one reply."_s, false);
    } else if (m_isGarbled) {
        fail(ErrorCode::BadReply, u"%1 sent a piece of its reply that is not valid JSON."_s, true);
    } else if (!m_draft.recognised && (start.startsWith('<') || QJsonDocument::fromJson(m_unread).isObject())) {
        explainFailure({.status = 200, .body = m_unread, .isForeign = true}, model, reply);
        reply.accepted = false;
    } else if (!isWhole) {
        fail(ErrorCode::CutStream, u"The connection to %1 ended in the middle of the reply."_s, true);
    } else if (m_draft.stop == Stop::Failed) {
        fail(ErrorCode::ServerFault, u"%1 gave up in the middle of the reply."_s, true);
    } else if (m_draft.stop == Stop::Refused) {
        fail(ErrorCode::Rejected, u"%1 declined to answer. Reword the request, or try another model."_s, false);
    }
    if (reply.error)
        return;

    // llama.cpp's Responses says "completed" when the cap or the window ended the reply.
    const Usage usage = reply.usage.value_or(Usage());
    const bool usedAllRoom = usage.output > 0 && (usage.output == m_request.maxOutput ||
                                                  usage.prompt() + usage.output == model.contextWindow);
    reply.cutOff = m_draft.stop == Stop::CutOff || usedAllRoom;
    if (reply.cutOff && reply.blocks.isEmpty() && !onlyWarms(m_request) &&
        usage.prompt() > model.contextWindow * 99 / 100)
        fail(ErrorCode::Overflow, u"The prompt left %1 no room for a reply."_s, false);
}

} // namespace coppice
