#include "providers/wire/opaque.h"
#include "providers/wire/wire_format.h"

#include <QHash>
#include <QJsonArray>

namespace coppice {
namespace {

Usage responsesUsage(const QJsonValue &usage) {
    const QJsonValue details = usage[u"input_tokens_details"];
    const qint64 read = tokenCount(details[u"cached_tokens"]);
    const qint64 written = tokenCount(details[u"cache_write_tokens"]);
    const qint64 writtenLong = std::min(written, tokenCount(details[u"cache_write_tokens_details"][u"ttl_12h_tokens"]));
    return {.uncachedInput = std::max<qint64>(0, tokenCount(usage[u"input_tokens"]) - read - written),
            .cacheRead = read,
            .cacheWrite = written - writtenLong,
            .cacheWriteLong = writtenLong,
            .output = tokenCount(usage[u"output_tokens"]),
            .cacheReported = details[u"cached_tokens"].isDouble()};
}

Utf8 joinedParts(const QJsonValue &parts, QStringView separator) {
    QStringList texts;
    for (const QJsonValue part : parts.toArray())
        texts += part[u"text"].toString(part[u"refusal"].toString());
    return texts.join(separator).toUtf8();
}

// The members of an item that go back with it.
RawJson keptOfItem(const QJsonObject &item, const QStringList &names) {
    QJsonObject kept;
    for (const QString &name : names)
        if (!item[name].isUndefined() && !item[name].isNull())
            kept[name] = item[name];
    return opaqueData("item", kept);
}

std::optional<Block> blockOfItem(const QJsonObject &item) {
    const QString type = item[u"type"].toString();
    if (type == u"message")
        return Text{.text = joinedParts(item[u"content"], u""), .opaque = keptOfItem(item, {"id", "phase"})};
    if (type == u"function_call")
        return ToolCall{.id = item[u"call_id"].toString(),
                        .tool = item[u"name"].toString(),
                        .arguments = item[u"arguments"].toString().toUtf8(),
                        .opaque = keptOfItem(item, {"id", "status"})};
    if (type != u"reasoning")
        return {};
    const Utf8 thought = joinedParts(item[u"content"], u"");
    Reasoning reasoning{.text = thought.isEmpty() ? joinedParts(item[u"summary"], u"\n\n") : thought,
                        .isSigned = !item[u"encrypted_content"].toString().isEmpty()};
    // With neither, the item only names something that was never stored.
    if (reasoning.isSigned || !thought.isEmpty())
        reasoning.opaque = keptOfItem(item, {"type", "id", "summary", "content", "encrypted_content"});
    return reasoning;
}

class ResponsesDecoder : public Decoder {
public:
    void read(const QJsonObject &event, const QByteArray &, ReplyDraft &draft) override {
        const QString type = event[u"type"].toString();
        draft.recognised |= type.startsWith(u"response.");
        if (type.endsWith(u".delta")) {
            draft.append(blockOf(event, event[u"item_id"].toString(), m_latest), event[u"delta"].toString());
        } else if (type == u"response.reasoning_summary_part.added" && event[u"summary_index"].toInt() > 0) {
            draft.append(m_latest, u"\n\n"_s);
        } else if (type == u"response.output_item.added" || type == u"response.output_item.done") {
            readItem(event[u"item"].toObject(), event, type.endsWith(u".done"), draft);
        } else if (type == u"response.completed" || type == u"response.incomplete" || type == u"response.failed") {
            end(event[u"response"].toObject(), draft);
        } else if (event[u"object"] == u"response"_s) {
            draft.recognised = true;
            end(event, draft);
        }
    }

private:
    // llama.cpp sends no index, and some gateways give every event a new id.
    qsizetype blockOf(const QJsonObject &event, const QString &id, qsizetype otherwise) const {
        return m_byId.value(id, m_byIndex.value(event[u"output_index"].toInt(-1), otherwise));
    }

    // The finished item replaces what its deltas built.
    void readItem(const QJsonObject &item, const QJsonObject &event, bool isDone, ReplyDraft &draft) {
        std::optional<Block> block = blockOfItem(item);
        const QString id = item[u"id"].toString(item[u"call_id"].toString());
        if (!block) {
            m_latest = -1;
            return;
        }
        if (auto *reasoning = std::get_if<Reasoning>(&*block); reasoning && !isDone)
            *reasoning = {}; // its encrypted content may be partial
        const qsizetype known = m_byId.value(item[u"call_id"].toString(), blockOf(event, id, -1));
        if (isDone && known >= 0) {
            draft.blocks[known] = std::move(*block);
            return;
        }
        m_latest = draft.open(std::move(*block));
        for (const QString &name : {id, item[u"call_id"].toString()})
            if (!name.isEmpty())
                m_byId[name] = m_latest;
        if (const int index = event[u"output_index"].toInt(-1); index >= 0)
            m_byIndex[index] = m_latest;
    }

    void end(const QJsonObject &response, ReplyDraft &draft) {
        using Stop = ReplyDraft::Stop;
        // Azure has the encrypted reasoning only here.
        Blocks whole;
        for (const QJsonValue item : response[u"output"].toArray())
            if (const std::optional<Block> block = blockOfItem(item.toObject()))
                whole += *block;
        if (whole.size() >= draft.blocks.size())
            draft.blocks = whole;
        if (tokenCount(response[u"usage"][u"input_tokens"]) > 0)
            draft.usage = responsesUsage(response[u"usage"]);

        const QString status = response[u"status"].toString();
        const bool filtered = response[u"incomplete_details"][u"reason"] == u"content_filter"_s;
        draft.stop = status == u"failed" ? Stop::Failed : Stop::Done;
        if (status == u"incomplete")
            draft.stop = filtered ? Stop::Refused : Stop::CutOff;
        if (response[u"error"].isObject())
            draft.error = QJsonObject{{"error", response[u"error"]}};
        draft.ended = true;
    }

    QHash<QString, qsizetype> m_byId;
    QHash<int, qsizetype> m_byIndex;
    qsizetype m_latest = -1;
};

} // namespace

std::unique_ptr<Decoder> responsesDecoder() {
    return std::make_unique<ResponsesDecoder>();
}

} // namespace coppice
