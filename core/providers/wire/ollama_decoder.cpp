#include "providers/wire/opaque.h"
#include "providers/wire/wire_format.h"

#include <QJsonArray>

namespace coppice {
namespace {

class OllamaDecoder : public Decoder {
public:
    void read(const QJsonObject &event, const QByteArray &bytes, ReplyDraft &draft) override {
        draft.recognised |= event.contains(u"done");
        const QJsonValue message = event[u"message"];
        if (const QString thought = message[u"thinking"].toString(); !thought.isEmpty())
            draft.append(draft.only<Reasoning>(), thought);
        if (const QString text = message[u"content"].toString(); !text.isEmpty())
            draft.append(draft.only<Text>(), text);

        const QJsonArray calls = message[u"tool_calls"].toArray();
        for (qsizetype at = 0; at < calls.size() && !draft.isOverfull(); ++at) {
            const QByteArray place = "/message/tool_calls/" + QByteArray::number(at) + "/function/arguments";
            const ToolCall call{.id = calls[at][u"id"].toString(), .tool = calls[at][u"function"][u"name"].toString()};
            draft.append(draft.open(call), QString::fromUtf8(rawJsonAt(bytes, place)));
        }
        if (event[u"done"].toBool())
            end(event, draft);
    }

private:
    static void end(const QJsonObject &event, ReplyDraft &draft) {
        draft.stop = event[u"done_reason"] == u"length"_s ? ReplyDraft::Stop::CutOff : ReplyDraft::Stop::Done;
        draft.ended = true;
        const qint64 prompt = tokenCount(event[u"prompt_eval_count"]);
        const QJsonValue cached = event[u"prompt_eval_cached_count"];
        if (prompt > 0)
            draft.usage = Usage{.uncachedInput = std::max<qint64>(0, prompt - tokenCount(cached)),
                                .cacheRead = tokenCount(cached),
                                .output = tokenCount(event[u"eval_count"]),
                                .cacheReported = cached.isDouble()};
    }
};

} // namespace

std::unique_ptr<Decoder> ollamaDecoder() {
    return std::make_unique<OllamaDecoder>();
}

} // namespace coppice
