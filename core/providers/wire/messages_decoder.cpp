#include "providers/wire/opaque.h"
#include "providers/wire/wire_format.h"

#include <QHash>
#include <QJsonArray>

namespace coppice {
namespace {

ReplyDraft::Stop messagesStop(const QString &reason) {
    using Stop = ReplyDraft::Stop;
    if (reason == u"max_tokens" || reason == u"model_context_window_exceeded")
        return Stop::CutOff;
    if (reason == u"refusal")
        return Stop::Refused;
    return reason == u"schema_enforcement_failed" ? Stop::Failed : Stop::Done;
}

Usage messagesUsage(const QJsonObject &usage) {
    const qint64 written = tokenCount(usage[u"cache_creation_input_tokens"]);
    const qint64 writtenLong = std::min(written, tokenCount(usage[u"cache_creation"][u"ephemeral_1h_input_tokens"]));
    return {.uncachedInput = tokenCount(usage[u"input_tokens"]),
            .cacheRead = tokenCount(usage[u"cache_read_input_tokens"]),
            .cacheWrite = written - writtenLong,
            .cacheWriteLong = writtenLong,
            .output = tokenCount(usage[u"output_tokens"]),
            .cacheReported = usage.contains(u"cache_read_input_tokens")};
}

// The other kinds of iteration are already in the top-level counts.
QList<SideUsage> messagesSideUsage(const QJsonArray &iterations) {
    QList<SideUsage> side;
    for (const QJsonValue iteration : iterations) {
        const QString type = iteration[u"type"].toString();
        if (type == u"compaction" || type == u"advisor_message")
            side += SideUsage{type == u"compaction" ? Purpose::Summary : Purpose::Turn, iteration[u"model"].toString(),
                              messagesUsage(iteration.toObject())};
    }
    return side;
}

class MessagesDecoder : public Decoder {
public:
    void read(const QJsonObject &event, const QByteArray &bytes, ReplyDraft &draft) override {
        const QString type = event[u"type"].toString();
        const int index = event[u"index"].toInt();
        draft.recognised |= type.startsWith(u"message");
        if (type == u"content_block_delta") {
            readDelta(event[u"delta"], m_blocks.value(index, -1), draft);
        } else if (type == u"content_block_start") {
            m_blocks[index] = openBlock(event[u"content_block"], bytes, "/content_block", draft);
        } else if (type == u"message_start") {
            readUsage(event[u"message"][u"usage"].toObject(), draft);
        } else if (type == u"message_delta") {
            m_reason = event[u"delta"][u"stop_reason"].toString(m_reason);
            readUsage(event[u"usage"].toObject(), draft);
        } else if (type == u"message_stop") {
            end(draft);
        } else if (type == u"message") {
            const QJsonArray content = event[u"content"].toArray();
            for (qsizetype at = 0; at < content.size() && !draft.isOverfull(); ++at)
                openBlock(content[at], bytes, "/content/" + QByteArray::number(at), draft);
            m_reason = event[u"stop_reason"].toString();
            readUsage(event[u"usage"].toObject(), draft);
            end(draft);
        }
    }

private:
    void end(ReplyDraft &draft) const {
        draft.stop = messagesStop(m_reason);
        draft.ended = true;
    }

    qsizetype openBlock(const QJsonValue &block, const QByteArray &bytes, const QByteArray &place, ReplyDraft &draft) {
        const QString type = block[u"type"].toString();
        qsizetype at = -1;
        if (type == u"text") {
            at = draft.open(Text());
        } else if (type == u"thinking") {
            at = draft.open(Reasoning());
        } else if (type == u"redacted_thinking") {
            at = draft.open(Reasoning{.opaque = opaqueData("redacted", block[u"data"]), .isSigned = true});
        } else if (type == u"tool_use") {
            at = draft.open(ToolCall{.id = block[u"id"].toString(), .tool = block[u"name"].toString()});
            if (!block[u"input"].toObject().isEmpty())
                draft.append(at, QString::fromUtf8(rawJsonAt(bytes, place + "/input")));
        }
        readDelta(block, at, draft);
        return at;
    }

    void readDelta(const QJsonValue &delta, qsizetype at, ReplyDraft &draft) {
        for (const char16_t *key : {u"text", u"thinking", u"partial_json"})
            draft.append(at, delta[QStringView(key)].toString());
        if (auto *reasoning = draft.as<Reasoning>(at); reasoning && delta[u"signature"].isString()) {
            const QString &signature = m_signatures[at] += delta[u"signature"].toString();
            reasoning->opaque = opaqueData("signature", signature);
            reasoning->isSigned = !signature.isEmpty();
        }
    }

    // Later counts replace earlier ones; they are never added up.
    void readUsage(const QJsonObject &news, ReplyDraft &draft) {
        for (auto count = news.begin(); count != news.end(); ++count)
            if (!count->isNull())
                m_usage[count.key()] = *count;
        draft.sideUsage = messagesSideUsage(m_usage.value(u"iterations").toArray());
        if (const Usage counts = messagesUsage(m_usage); counts.prompt() > 0 || !draft.sideUsage.isEmpty())
            draft.usage = counts;
    }

    QHash<int, qsizetype> m_blocks;
    QHash<qsizetype, QString> m_signatures;
    QJsonObject m_usage;
    QString m_reason;
};

} // namespace

std::unique_ptr<Decoder> messagesDecoder() {
    return std::make_unique<MessagesDecoder>();
}

} // namespace coppice
