#include "providers/wire/opaque.h"
#include "providers/wire/outgoing.h"
#include "providers/wire/wire_format.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace coppice {
namespace {

class ResponsesEncoder {
public:
    ResponsesEncoder(const Outgoing &outgoing, JsonWriter &json) : m_out(outgoing), m_json(json) {}

    void writePrompt() {
        if (!m_out.setup.tools.isEmpty()) {
            m_json.key("tools").array([&] {
                for (const ToolSpec &tool : m_out.setup.tools)
                    m_json.object([&] { writeTool(tool); });
            });
        }
        if (const Utf8 system = m_out.setup.systemText(); !system.isEmpty())
            m_json.field("instructions", system);
        m_json.key("input").array([&] {
            for (const Message &message : m_out.messages) {
                if (message.role == Role::Assistant)
                    writeReply(message.blocks);
                else if (message.role == Role::Tool)
                    m_json.object([&] { writeResult(message); });
                else
                    m_json.object([&] { writeUserMessage(message); });
            }
        });
    }

private:
    void writeTool(const ToolSpec &tool) {
        m_json.field("type", "function").field("name", tool.name).field("description", tool.description);
        m_json.field("parameters", tool.schema).field("strict", false);
    }

    void writeParts(const Blocks &blocks) {
        m_json.array([&] {
            for (const Block &block : blocks) {
                m_json.object([&] {
                    if (const Image *image = std::get_if<Image>(&block))
                        m_json.field("type", "input_image")
                            .field("image_url", dataUrlOf(*image))
                            .field("detail", "auto");
                    else
                        m_json.field("type", "input_text").field("text", textOf({block}));
                });
            }
        });
    }

    void writeUserMessage(const Message &message) {
        m_json.field("type", "message").field("role", "user").key("content");
        writeParts(message.blocks);
    }

    void writeResult(const Message &result) {
        m_json.field("type", "function_call_output").field("call_id", portableCallId(result.callId)).key("output");
        if (blocksOf<Image>(result.blocks).isEmpty())
            m_json.value(resultTextOf(result));
        else
            writeParts(result.blocks);
    }

    // A reasoning item and the id of the item after it come together or not at all: either alone is refused.
    void writeReply(Blocks blocks) {
        while (!blocks.isEmpty() && std::holds_alternative<Reasoning>(blocks.constLast()))
            blocks.removeLast();
        bool followsReasoning = false;
        for (const Block &block : std::as_const(blocks)) {
            if (const Text *text = std::get_if<Text>(&block)) {
                m_json.object([&] { write(*text, itemOf(text->opaque, followsReasoning)); });
            } else if (const ToolCall *call = std::get_if<ToolCall>(&block)) {
                m_json.object([&] { write(*call, itemOf(call->opaque, followsReasoning)); });
            } else if (const Reasoning *reasoning = std::get_if<Reasoning>(&block)) {
                if (const auto item = opaqueMember(reasoning->opaque, "item")) {
                    m_json.value(*item);
                    followsReasoning = true;
                }
            }
        }
    }

    static QJsonObject itemOf(const RawJson &opaque, bool withId) {
        QJsonObject item = QJsonDocument::fromJson(opaqueMember(opaque, "item").value_or(RawJson()).bytes).object();
        if (!withId)
            item.remove(u"id");
        return item;
    }

    void writeKept(const QJsonObject &item) {
        for (auto member = item.begin(); member != item.end(); ++member)
            m_json.field(member.key().toUtf8(), member->toString());
    }

    void write(const Text &text, QJsonObject item) {
        m_json.field("type", "message").field("role", "assistant");
        if (item.contains(u"id")) {
            item["status"] = "completed";
            m_json.key("content").array([&] {
                m_json.object([&] {
                    m_json.field("type", "output_text").field("text", text.text).field("annotations", RawJson{"[]"});
                });
            });
        } else {
            item.remove(u"status");
            m_json.field("content", text.text);
        }
        writeKept(item);
    }

    void write(const ToolCall &call, const QJsonObject &item) {
        m_json.field("type", "function_call").field("call_id", portableCallId(call.id));
        m_json.field("name", call.tool).field("arguments", call.arguments);
        writeKept(item);
    }

    const Outgoing &m_out;
    JsonWriter &m_json;
};

QJsonObject responsesCacheOptions(const Outgoing &out) {
    QJsonObject options;
    if (out.warms)
        options["prewarm"] = true;
    else if (out.reused == 0)
        options["mode"] = "explicit"; // and no breakpoint, so nothing is written
    if (out.setup.generation.longCache)
        options["ttl"] = "12h";
    return options;
}

QJsonObject responsesParameters(const Outgoing &out) {
    const qint64 leastCap = out.service.place == Service::Place::Local ? 1 : 16;
    QJsonObject parameters{{"stream", true}, {"store", false}, {"max_output_tokens", std::max(out.cap, leastCap)}};
    if (!out.setup.cacheKey.isEmpty())
        parameters["prompt_cache_key"] = out.setup.cacheKey;
    if (out.quirks.thinks)
        parameters["include"] = QJsonArray{"reasoning.encrypted_content"};
    if (const QString effort = effortOf(out.setup); effort == u"none")
        parameters["reasoning"] = QJsonObject{{"effort", effort}};
    else if (!effort.isEmpty())
        parameters["reasoning"] = QJsonObject{{"effort", effort}, {"summary", "auto"}};

    if (out.service.takesCacheOptions) {
        if (const QJsonObject options = responsesCacheOptions(out); out.quirks.takesCacheOptions && !options.isEmpty())
            parameters["prompt_cache_options"] = options;
        if (out.quirks.takesRetention && out.setup.generation.longCache)
            parameters["prompt_cache_retention"] = "24h";
    }
    out.addSampling(parameters);
    return parameters;
}

} // namespace

QByteArray encodeResponses(const Request &request) {
    const Outgoing out(request);
    return out.body([&](JsonWriter &json) { ResponsesEncoder(out, json).writePrompt(); }, responsesParameters(out));
}

} // namespace coppice
