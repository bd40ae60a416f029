#include "providers/wire/outgoing.h"
#include "providers/wire/wire_format.h"

namespace coppice {
namespace {

void writeOllamaCalls(JsonWriter &json, const QList<ToolCall> &calls) {
    json.key("tool_calls").array([&] {
        for (const ToolCall &call : calls) {
            json.object([&] {
                json.field("id", call.id).key("function").object([&] {
                    json.field("name", call.tool).field("arguments", RawJson{call.arguments});
                });
            });
        }
    });
}

void writeOllamaMessage(JsonWriter &json, const Message &message) {
    if (message.role == Role::Tool) {
        json.field("role", "tool").field("tool_name", message.tool).field("tool_call_id", message.callId);
        json.field("content", resultTextOf(message));
    } else {
        json.field("role", message.role == Role::User ? "user" : "assistant").field("content", textOf(message.blocks));
    }
    if (const Utf8 reasoning = reasoningTextOf(message); !reasoning.isEmpty())
        json.field("thinking", reasoning);
    if (const QList<ToolCall> calls = blocksOf<ToolCall>(message.blocks); !calls.isEmpty())
        writeOllamaCalls(json, calls);
    if (const QList<Image> images = blocksOf<Image>(message.blocks); !images.isEmpty()) {
        json.key("images").array([&] {
            for (const Image &image : images)
                json.value(image.data.toBase64());
        });
    }
}

QJsonObject ollamaParameters(const Outgoing &out) {
    // A window that changes reloads the model, and so does the end of its keep-alive; either empties the cache.
    QJsonObject options{{"num_ctx", out.setup.model.contextWindow}, {"num_predict", out.cap}};
    out.addSampling(options);
    QJsonObject parameters{
        {"stream", true}, {"truncate", false}, {"shift", false}, {"keep_alive", "1h"}, {"options", options}};
    // Only a model that cannot stop thinking takes a level. The others think unasked if they can, and refuse `true`
    // if they cannot.
    if (const QString effort = effortOf(out.setup); effort == u"none")
        parameters["think"] = false;
    else if (!effort.isEmpty() && out.quirks.leastEffort != u"none")
        parameters["think"] = effort;
    return parameters;
}

} // namespace

QByteArray encodeOllama(const Request &request) {
    const Outgoing out(request);
    const auto writePrompt = [&](JsonWriter &json) {
        writeFunctionTools(json, out.setup.tools);
        json.key("messages").array([&] {
            if (const Utf8 system = out.setup.systemText(); !system.isEmpty())
                json.object([&] { json.field("role", "system").field("content", system); });
            for (const Message &message : out.messages)
                json.object([&] { writeOllamaMessage(json, message); });
        });
    };
    return out.body(writePrompt, ollamaParameters(out));
}

} // namespace coppice
