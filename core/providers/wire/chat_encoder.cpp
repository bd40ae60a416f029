#include "providers/wire/opaque.h"
#include "providers/wire/outgoing.h"
#include "providers/wire/wire_format.h"

#include <QJsonDocument>

namespace coppice {
namespace {

class ChatEncoder {
public:
    ChatEncoder(const Outgoing &outgoing, JsonWriter &json)
        : m_out(outgoing),
          m_json(json),
          m_takesMarkers(outgoing.service.passesCacheMarkers && outgoing.quirks.isClaude) {}

    void writeMessages() {
        if (const Utf8 system = m_out.setup.systemText(); !system.isEmpty())
            writeMessage("system", {Text{system}}, m_out.reused > 0);
        const QList<qsizetype> marks = m_out.markedMessages();
        Blocks resultImages;
        for (qsizetype at = 0; const Message &message : m_out.messages) {
            const bool marked = marks.contains(at++);
            if (message.role == Role::User)
                writeMessage("user", message.blocks, marked);
            else if (message.role == Role::Assistant)
                writeReply(message, marked);
            else
                writeResult(message, marked, resultImages);
            // A result holds only text, so its images follow the last result as the user's.
            if (!resultImages.isEmpty() && m_out.messages.value(at).role != Role::Tool)
                writeMessage("user", std::exchange(resultImages, {}), false);
        }
    }

private:
    void writeMessage(const char *role, const Blocks &blocks, bool marked) {
        m_json.object([&] {
            m_json.field("role", role);
            writeContent(blocks, marked);
        });
    }

    // A marker needs a part to sit on, and a message must keep its shape when the marker moves on.
    void writeContent(const Blocks &blocks, bool marked) {
        m_json.key("content");
        const Text *only = blocks.size() == 1 ? std::get_if<Text>(&blocks.first()) : nullptr;
        if (only && (!m_takesMarkers || only->text.isEmpty())) {
            m_json.value(only->text);
            return;
        }
        m_json.array([&] {
            for (const Block &block : blocks)
                m_json.object([&] { writePart(block, marked && &block == &blocks.last()); });
        });
    }

    void writePart(const Block &block, bool marked) {
        if (const Image *image = std::get_if<Image>(&block))
            m_json.field("type", "image_url").key("image_url").object([&] { m_json.field("url", dataUrlOf(*image)); });
        else
            m_json.field("type", "text").field("text", textOf({block}));
        if (marked && m_takesMarkers)
            m_out.writeCacheMarker(m_json);
    }

    void writeResult(const Message &result, bool marked, Blocks &images) {
        m_json.object([&] {
            m_json.field("role", "tool").field("tool_call_id", callId(result.callId));
            writeContent({Text{resultTextOf(result)}}, marked);
        });
        for (const Image &image : blocksOf<Image>(result.blocks))
            images += image;
    }

    void writeReply(const Message &reply, bool marked) {
        m_json.object([&] {
            m_json.field("role", "assistant");
            writeContent({Text{textOf(reply.blocks)}}, marked);
            writeReasoning(reply);
            const QList<ToolCall> calls = blocksOf<ToolCall>(reply.blocks);
            if (calls.isEmpty())
                return;
            m_json.key("tool_calls").array([&] {
                for (const ToolCall &call : calls)
                    m_json.object([&] { writeCall(call, &call == &calls.first()); });
            });
        });
    }

    // It goes back in the field in which it came.
    void writeReasoning(const Message &reply) {
        const Reasoning first = blocksOf<Reasoning>(reply.blocks).value(0);
        if (const auto details = opaqueMember(first.opaque, "reasoning_details"))
            m_json.field("reasoning_details", *details);
        else if (const auto blocks = opaqueMember(first.opaque, "thinking_blocks"))
            m_json.field("thinking_blocks", *blocks);
        else if (opaqueMember(first.opaque, "in_reasoning"))
            m_json.field("reasoning", reasoningTextOf(reply));
        else if (!first.text.isEmpty() || m_out.service.needsReasoningField)
            m_json.field("reasoning_content", reasoningTextOf(reply));
    }

    void writeCall(const ToolCall &call, bool isFirst) {
        m_json.field("id", callId(call.id)).field("type", "function").key("function").object([&] {
            m_json.field("name", call.tool).field("arguments", call.arguments);
        });
        if (const auto extra = opaqueMember(call.opaque, "extra_content"))
            m_json.field("extra_content", *extra);
        else if (isFirst && m_out.service.needsThoughtSignature)
            m_json.field("extra_content",
                         RawJson{R"({"google":{"thought_signature":"skip_thought_signature_validator"}})"});
    }

    // Elsewhere an id stays as it is: some models read their own, and LiteLLM keeps signatures in them.
    QString callId(const QString &id) const {
        return m_out.service.needsPortableCallIds || m_out.quirks.isClaude ? portableCallId(id) : id;
    }

    const Outgoing &m_out;
    JsonWriter &m_json;
    bool m_takesMarkers;
};

QJsonObject chatThinking(const Outgoing &out) {
    const QString effort = effortOf(out.setup);
    if (effort.isEmpty())
        return {};
    const bool thinks = effort != u"none";
    QJsonObject level = thinks ? QJsonObject{{"reasoning_effort", effort}} : QJsonObject();
    switch (out.service.thinking) {
    case Service::Thinking::DeepSeek:
        level["thinking"] = QJsonObject{{"type", thinks ? "enabled" : "disabled"}};
        return level;
    case Service::Thinking::OpenRouter:
        return {{"reasoning", QJsonObject{{"effort", effort}}}};
    case Service::Thinking::Template:
        level["enable_thinking"] = thinks;
        return {{"chat_template_kwargs", level}};
    case Service::Thinking::Effort:
        break;
    }
    return {{"reasoning_effort", effort}};
}

QJsonObject chatParameters(const Outgoing &out) {
    const Service &service = out.service;
    QJsonObject parameters = merged(chatThinking(out), QJsonDocument::fromJson(service.fixedFields).object());
    if (!out.messages.isEmpty() && out.messages.last().role == Role::Assistant)
        parameters = merged(parameters, QJsonDocument::fromJson(service.resumeFields).object());
    parameters["stream"] = true;
    parameters["stream_options"] = QJsonObject{{"include_usage", true}};
    // A gateway may pass the cap on to Responses, which takes no less than 16.
    parameters[service.capField] = out.warms && service.passesCacheMarkers ? 16 : out.cap;
    if (out.endsInOpenTurn)
        parameters["add_generation_prompt"] = false;
    if (!service.affinityField.isEmpty() && !out.setup.cacheKey.isEmpty())
        parameters[service.affinityField] = out.setup.cacheKey;
    if (service.takesCacheOptions && out.setup.generation.longCache && out.quirks.takesRetention)
        parameters["prompt_cache_retention"] = "24h";
    out.addSampling(parameters);
    return parameters;
}

} // namespace

QByteArray encodeChat(const Request &request) {
    const Outgoing out(request);
    const auto writePrompt = [&](JsonWriter &json) {
        writeFunctionTools(json, out.setup.tools);
        json.key("messages").array([&] { ChatEncoder(out, json).writeMessages(); });
    };
    return out.body(writePrompt, chatParameters(out));
}

} // namespace coppice
