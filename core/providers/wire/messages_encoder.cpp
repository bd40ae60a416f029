#include "providers/wire/opaque.h"
#include "providers/wire/outgoing.h"
#include "providers/wire/wire_format.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>

namespace coppice {
namespace {

// Messages refuses a schema with alternatives at its root, so their properties are offered side by side.
RawJson withPlainRoot(const RawJson &schema) {
    if (!schema.bytes.contains("Of\""))
        return schema;
    const QJsonObject original = QJsonDocument::fromJson(schema.bytes).object();
    QJsonObject root = original;
    for (const char *keyword : {"anyOf", "oneOf", "allOf"})
        for (const QJsonValue alternative : root.take(QString::fromLatin1(keyword)).toArray())
            root = merged(root, {{"type", "object"}, {"properties", alternative[u"properties"].toObject()}});
    return root == original ? schema : RawJson{QJsonDocument(root).toJson(QJsonDocument::Compact)};
}

class MessagesEncoder {
public:
    MessagesEncoder(const Outgoing &outgoing, JsonWriter &json) : m_out(outgoing), m_json(json) {}

    void writePrompt() {
        const Utf8 system = m_out.setup.systemText();
        const QList<ToolSpec> &tools = m_out.setup.tools;
        if (!tools.isEmpty()) {
            m_json.key("tools").array([&] {
                for (const ToolSpec &tool : tools)
                    writeTool(tool, m_out.reused > 0 && system.isEmpty() && &tool == &tools.last());
            });
        }
        if (!system.isEmpty())
            m_json.key("system").array([&] { writeBlocks({Text{system}}, m_out.reused > 0); });
        m_json.key("messages").array([&] { writeMessages(); });
    }

private:
    void writeTool(const ToolSpec &tool, bool marked) {
        m_json.object([&] {
            m_json.field("name", tool.name).field("description", tool.description);
            m_json.field("input_schema", withPlainRoot(tool.schema));
            if (marked)
                m_out.writeCacheMarker(m_json);
        });
    }

    // The results of one reply share a message. Other neighbours stay apart, so that nothing once sent grows.
    void writeMessages() {
        const QList<Message> &messages = m_out.messages;
        const QList<qsizetype> marks = m_out.markedMessages();
        for (qsizetype at = 0; at < messages.size();) {
            const Message &message = messages[at];
            if (message.role == Role::Tool) {
                writeMessage("user", [&] {
                    for (; at < messages.size() && messages[at].role == Role::Tool; ++at)
                        writeResult(messages[at], marks.contains(at));
                });
                continue;
            }
            Blocks blocks = message.blocks;
            blocks.removeIf([this](const Block &block) { return !canSend(block); });
            if (!blocks.isEmpty())
                writeMessage(message.role == Role::User ? "user" : "assistant",
                             [&] { writeBlocks(blocks, marks.contains(at)); });
            ++at;
        }
    }

    template <typename Fill>
    void writeMessage(const char *role, Fill fill) {
        m_json.object([&] { m_json.field("role", role).key("content").array(fill); });
    }

    bool canSend(const Block &block) const {
        const Reasoning *reasoning = std::get_if<Reasoning>(&block);
        if (!reasoning)
            return true;
        // A local server signs nothing, and its template wants the reasoning back all the same.
        return (opaqueMember(reasoning->opaque, "signature") || opaqueMember(reasoning->opaque, "redacted")) &&
               (reasoning->isSigned || !m_out.quirks.isClaude);
    }

    void writeBlocks(const Blocks &blocks, bool marked) {
        for (const Block &block : blocks) {
            m_json.object([&] {
                std::visit([this](const auto &typed) { write(typed); }, block);
                if (marked && &block == &blocks.last() && !std::holds_alternative<Reasoning>(block))
                    m_out.writeCacheMarker(m_json);
            });
        }
    }

    void write(const Text &text) { m_json.field("type", "text").field("text", text.text); }

    void write(const Image &image) {
        m_json.field("type", "image").key("source").object([&] {
            m_json.field("type", "base64").field("media_type", image.mimeType).field("data", image.data.toBase64());
        });
    }

    void write(const Reasoning &reasoning) {
        if (const auto data = opaqueMember(reasoning.opaque, "redacted"))
            m_json.field("type", "redacted_thinking").field("data", *data);
        else if (const auto signature = opaqueMember(reasoning.opaque, "signature"))
            m_json.field("type", "thinking").field("thinking", reasoning.text).field("signature", *signature);
    }

    // Other servers reuse an id from turn to turn, which Messages refuses.
    void write(const ToolCall &call) {
        const int uses = ++m_usesOfId[call.id];
        m_json.field("type", "tool_use").field("id", uniqueId(call.id, uses));
        m_json.field("name", call.tool).field("input", RawJson{call.arguments});
    }

    static QString uniqueId(const QString &id, int uses) {
        return portableCallId(uses > 1 ? id + u'#' + QString::number(uses) : id);
    }

    void writeResult(const Message &result, bool marked) {
        Blocks blocks{Text{resultTextOf(result)}};
        for (const Image &image : result.isError ? QList<Image>() : blocksOf<Image>(result.blocks))
            blocks += image;
        m_json.object([&] {
            m_json.field("type", "tool_result");
            m_json.field("tool_use_id", uniqueId(result.callId, m_usesOfId.value(result.callId)));
            m_json.key("content").array([&] { writeBlocks(blocks, false); });
            if (result.isError)
                m_json.field("is_error", true);
            if (marked)
                m_out.writeCacheMarker(m_json);
        });
    }

    const Outgoing &m_out;
    JsonWriter &m_json;
    QHash<QString, int> m_usesOfId;
};

// It must not follow the request's own cap, since a new budget misses the cache.
qint64 thinkingBudget(const QString &effort, const Model &model) {
    const qint64 wanted = QHash<QString, qint64>{{"low", 2048}, {"medium", 8192}}.value(effort, 16'384);
    return std::max<qint64>(1024, std::min(wanted, model.maxOutput / 2));
}

QJsonObject messagesParameters(const Outgoing &out) {
    QJsonObject parameters{{"max_tokens", out.cap}, {"stream", true}};
    const QString effort = effortOf(out.setup);
    const bool thinks = !effort.isEmpty() && effort != u"none";
    if (thinks && !out.quirks.thinksAdaptively) {
        const qint64 budget = thinkingBudget(effort, out.setup.model);
        parameters["thinking"] = QJsonObject{{"type", "enabled"}, {"budget_tokens", budget}};
        parameters["max_tokens"] = std::max(out.cap, budget + 1);
        return parameters;
    }

    if (thinks) {
        parameters["thinking"] = QJsonObject{{"type", "adaptive"}, {"display", "summarized"}};
        parameters["output_config"] = QJsonObject{{"effort", effort}};
    } else {
        if (!effort.isEmpty())
            parameters["thinking"] = QJsonObject{{"type", "disabled"}};
        out.addSampling(parameters);
    }
    if (out.warms && out.service.takesEmptyCap) {
        parameters["max_tokens"] = 0;
        parameters.remove(u"stream");
    }
    return parameters;
}

} // namespace

QByteArray encodeMessages(const Request &request) {
    const Outgoing out(request);
    return out.body([&](JsonWriter &json) { MessagesEncoder(out, json).writePrompt(); }, messagesParameters(out));
}

} // namespace coppice
