#include "providers/wire/opaque.h"
#include "providers/wire/wire_format.h"

#include <QHash>
#include <QJsonArray>

namespace coppice {
namespace {

QJsonValue firstNumber(std::initializer_list<QJsonValue> values) {
    const auto *found = std::ranges::find_if(values, &QJsonValue::isDouble);
    return found == values.end() ? QJsonValue() : *found;
}

Usage chatUsage(const QJsonObject &usage, const QJsonValue &timings) {
    const QJsonValue details = usage[u"prompt_tokens_details"];
    const QJsonValue read = firstNumber(
        {details[u"cached_tokens"], usage[u"prompt_cache_hit_tokens"], usage[u"cached_tokens"], timings[u"cache_n"]});
    const qint64 written =
        tokenCount(firstNumber({details[u"cache_write_tokens"], usage[u"cache_creation_input_tokens"]}));
    const qint64 writtenLong =
        std::min(written, tokenCount(details[u"cache_creation_token_details"][u"ephemeral_1h_input_tokens"]));
    const qint64 prompt = tokenCount(usage[u"prompt_tokens"]);

    Usage counts{.uncachedInput = std::max<qint64>(0, prompt - tokenCount(read) - written),
                 .cacheRead = tokenCount(read),
                 .cacheWrite = written - writtenLong,
                 .cacheWriteLong = writtenLong,
                 // Gemini counts thinking only in the total.
                 .output =
                     std::max(tokenCount(usage[u"completion_tokens"]), tokenCount(usage[u"total_tokens"]) - prompt),
                 .cacheReported = read.isDouble()};
    if (const QJsonValue cost = usage[u"cost"]; cost.isDouble()) {
        const double upstream = usage[u"cost_details"][u"upstream_inference_cost"].toDouble();
        counts.reportedDollars = cost.toDouble() + (usage[u"is_byok"].toBool() ? upstream : 0);
    }
    return counts;
}

ReplyDraft::Stop chatStop(const QString &reason) {
    using Stop = ReplyDraft::Stop;
    if (reason == u"length")
        return Stop::CutOff;
    if (reason == u"content_filter")
        return Stop::Refused;
    const bool failed = reason == u"error" || reason == u"network_error" || reason == u"insufficient_system_resource";
    return failed ? Stop::Failed : Stop::Done;
}

// Some servers give a list of parts in place of a string.
QString chatTextOf(const QJsonValue &content) {
    QString text = content.toString();
    for (const QJsonValue part : content.toArray())
        text += part[u"text"].toString();
    return text;
}

class ChatDecoder : public Decoder {
public:
    void read(const QJsonObject &event, const QByteArray &bytes, ReplyDraft &draft) override {
        const QJsonValue choices = event[u"choices"];
        draft.recognised |= choices.isArray();
        const QJsonValue choice = choices[0];
        const bool isWhole = choice[u"message"].isObject() && !choice[u"delta"].isObject();
        readMessage(choice[isWhole ? u"message" : u"delta"].toObject(), isWhole ? "message" : "delta", bytes, draft);

        if (const QString reason = choice[u"finish_reason"].toString(); !reason.isEmpty() || isWhole) {
            draft.stop = chatStop(reason);
            keepReasoningDetails(draft);
            keepThinkingBlocks(draft);
        }
        if (choice[u"error"].isObject())
            draft.error = choice.toObject();
        if (const QJsonValue usage = event[u"usage"]; tokenCount(usage[u"prompt_tokens"]) > 0)
            draft.usage = chatUsage(usage.toObject(), event[u"timings"]);
        if (const QJsonValue progress = event[u"prompt_progress"]; progress.isObject())
            draft.progress = {tokenCount(progress[u"total"]), tokenCount(progress[u"cache"]),
                              tokenCount(progress[u"processed"])};
    }

private:
    // The texts grow apart from the object, which would keep a copy of each length that they passed through.
    struct Detail {
        QJsonObject members;
        QHash<QString, QString> texts;
    };

    void readMessage(const QJsonObject &message, const QByteArray &name, const QByteArray &bytes, ReplyDraft &draft) {
        if (const QString thought = message[u"reasoning_content"].toString(); !thought.isEmpty()) {
            draft.append(draft.only<Reasoning>(), thought);
        } else if (const QString other = message[u"reasoning"].toString(); !other.isEmpty()) {
            const qsizetype at = draft.only<Reasoning>();
            draft.append(at, other);
            if (auto *reasoning = draft.as<Reasoning>(at); reasoning->opaque.bytes.isEmpty())
                reasoning->opaque = opaqueData("in_reasoning", true);
        }
        for (const QJsonValue detail : message[u"reasoning_details"].toArray())
            addReasoningDetail(detail.toObject(), draft);

        for (const QJsonValue piece : message[u"thinking_blocks"].toArray())
            addThinkingPiece(piece, draft);
        if (const QString text = chatTextOf(message[u"content"]) + message[u"refusal"].toString(); !text.isEmpty())
            draft.append(draft.only<Text>(), text);
        const QJsonArray fragments = message[u"tool_calls"].toArray();
        for (qsizetype at = 0; at < fragments.size() && !draft.isOverfull(); ++at) {
            const qsizetype call = readCall(fragments[at], draft);
            const QJsonValue arguments = fragments[at][u"function"][u"arguments"];
            const QByteArray place = "/choices/0/" + name + "/tool_calls/" + QByteArray::number(at);
            draft.append(call, arguments.isObject() ? QString::fromUtf8(rawJsonAt(bytes, place + "/function/arguments"))
                                                    : arguments.toString());
        }
    }

    // A fragment belongs to the call with its index, else to the one with its id, else to the latest.
    qsizetype readCall(const QJsonValue &fragment, ReplyDraft &draft) {
        const QString id = fragment[u"id"].toString();
        const QString name = fragment[u"function"][u"name"].toString();
        const int index = fragment[u"index"].toInt(-1);
        qsizetype at = index >= 0 ? m_callByIndex.value(index, -1) : m_callById.value(id, m_latestCall);

        const ToolCall *known = draft.as<ToolCall>(at);
        const bool hasOtherId = known && !id.isEmpty() && !known->id.isEmpty() && id != known->id;
        const bool isNamedAgain = known && index < 0 && id.isEmpty() && !name.isEmpty() && !known->tool.isEmpty();
        if (!known || hasOtherId || isNamedAgain)
            at = m_latestCall = draft.open(ToolCall{.id = id, .tool = name});
        m_callByIndex[index] = at;
        if (!id.isEmpty())
            m_callById[id] = at;

        auto *call = draft.as<ToolCall>(at);
        call->id = call->id.isEmpty() ? id : call->id;
        call->tool = call->tool.isEmpty() ? name : call->tool;
        if (const QJsonValue extra = fragment[u"extra_content"]; extra.isObject())
            call->opaque = opaqueData("extra_content", extra);
        return at;
    }

    // OpenRouter streams an entry of text in pieces with one index, and an encrypted one whole.
    void addReasoningDetail(const QJsonObject &piece, ReplyDraft &draft) {
        draft.only<Reasoning>();
        const bool continues = !m_details.isEmpty() && !piece.contains(u"data") &&
                               m_details.constLast().members[u"type"] == piece[u"type"] &&
                               m_details.constLast().members[u"index"] == piece[u"index"];
        if (!continues)
            m_details += Detail{piece};
        Detail &detail = m_details.last();
        for (auto member = piece.begin(); member != piece.end(); ++member) {
            if (member->isString() && (member.key() == u"text" || member.key() == u"summary"))
                detail.texts[member.key()] += member->toString();
            else if (!member->toString().isEmpty() && detail.members.value(member.key()) != *member)
                detail.members[member.key()] = *member;
        }
    }

    void keepReasoningDetails(ReplyDraft &draft) const {
        if (m_details.isEmpty())
            return;
        auto *reasoning = draft.as<Reasoning>(draft.only<Reasoning>());
        QJsonArray details;
        Utf8 text;
        for (const auto &[members, texts] : m_details) {
            QJsonObject detail = members;
            for (const auto &[name, whole] : texts.asKeyValueRange())
                detail[name] = whole;
            details += detail;
            text += texts.value(u"text"_s, texts.value(u"summary"_s)).toUtf8();
            reasoning->isSigned |= detail.contains(u"data") || !members[u"signature"].toString().isEmpty();
        }
        reasoning->opaque = opaqueData("reasoning_details", details);
        if (reasoning->text.isEmpty())
            reasoning->text = text;
    }

    // LiteLLM streams each of Claude's thinking blocks in pieces, of which the last has the signature.
    void addThinkingPiece(const QJsonValue &piece, ReplyDraft &draft) {
        draft.only<Reasoning>();
        if (piece[u"data"].isString()) {
            m_thinkingBlocks += QJsonObject{{"type", "redacted_thinking"}, {"data", piece[u"data"]}};
            return;
        }
        const QString text = piece[u"thinking"].toString();
        const QString signature = piece[u"signature"].toString();
        if (signature.isEmpty() || text != m_unsignedThought) // which some releases repeat there
            m_unsignedThought += text;
        if (!signature.isEmpty())
            m_thinkingBlocks += QJsonObject{
                {"type", "thinking"}, {"thinking", std::exchange(m_unsignedThought, {})}, {"signature", signature}};
    }

    void keepThinkingBlocks(ReplyDraft &draft) const {
        if (m_thinkingBlocks.isEmpty())
            return;
        auto *reasoning = draft.as<Reasoning>(draft.only<Reasoning>());
        reasoning->opaque = opaqueData("thinking_blocks", m_thinkingBlocks);
        reasoning->isSigned = true;
    }

    QHash<int, qsizetype> m_callByIndex;
    QHash<QString, qsizetype> m_callById;
    qsizetype m_latestCall = -1;
    QList<Detail> m_details;
    QJsonArray m_thinkingBlocks;
    QString m_unsignedThought;
};

} // namespace

std::unique_ptr<Decoder> chatDecoder() {
    return std::make_unique<ChatDecoder>();
}

} // namespace coppice
