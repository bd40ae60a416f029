#include "providers/wire/outgoing.h"

#include "base/overloaded.h"

#include <QJsonDocument>

namespace coppice {
namespace {

template <typename T>
bool holds(const Message &message) {
    return std::ranges::any_of(message.blocks, [](const Block &block) { return std::holds_alternative<T>(block); });
}

void appendJoined(Blocks &blocks, const Blocks &more) {
    for (const Block &block : more) {
        Text *last = blocks.isEmpty() ? nullptr : std::get_if<Text>(&blocks.last());
        if (const Text *text = std::get_if<Text>(&block); text && last)
            last->text += "\n\n" + text->text;
        else
            blocks += block;
    }
}

void hideImages(QList<Message> &messages) {
    for (Message &message : messages) {
        if (!holds<Image>(message))
            continue;
        for (Block &block : message.blocks)
            if (std::holds_alternative<Image>(block))
                block = Text{"[An image was here. This model cannot see images.]"};
    }
}

// Many chat templates drop all reasoning before the last message of the user's, so an instruction in a message of its
// own would change the prefix of a running tool loop.
void foldInstructionIntoResult(QList<Message> &messages) {
    const qsizetype at = messages.size() - (messages.constLast().role == Role::Assistant ? 2 : 1);
    if (at < 1 || messages.at(at).role != Role::User || messages.at(at - 1).role != Role::Tool)
        return;
    for (qsizetype earlier = at - 1; earlier >= 0 && messages.at(earlier).role != Role::User; --earlier) {
        if (holds<Reasoning>(messages.at(earlier))) {
            const Message instruction = messages.takeAt(at);
            appendJoined(messages[at - 1].blocks, instruction.blocks);
            return;
        }
    }
}

// Some chat templates refuse two messages of the user's in a row.
QList<Message> withUserTurnsJoined(const QList<Message> &messages) {
    QList<Message> joined;
    joined.reserve(messages.size());
    for (const Message &message : messages) {
        if (message.role != Role::User) {
            joined += message;
            continue;
        }
        if (joined.isEmpty() || joined.constLast().role != Role::User)
            joined += Message{.role = Role::User};
        appendJoined(joined.last().blocks, message.blocks);
    }
    return joined;
}

qsizetype roughSizeOf(const Outgoing &outgoing) {
    qsizetype bytes = 4096;
    for (const PromptSection &section : outgoing.setup.system)
        bytes += section.text.size();
    for (const ToolSpec &tool : outgoing.setup.tools)
        bytes += tool.description.size() + tool.schema.bytes.size();
    for (const Message &message : outgoing.messages)
        for (const Block &block : message.blocks)
            bytes += 128 + match(
                               block, [](const Image &image) { return image.data.size() * 4 / 3; },
                               [](const ToolCall &call) { return call.arguments.size() + call.opaque.bytes.size(); },
                               [](const auto &words) { return words.text.size() + words.opaque.bytes.size(); });
    return bytes + bytes / 8;
}

} // namespace

bool onlyWarms(const Request &request) {
    return request.purpose == Purpose::WarmUp || request.purpose == Purpose::KeepAlive;
}

Outgoing::Outgoing(const Request &request)
    : setup(request.prompt.setup),
      service(serviceNamed(setup.model.service)),
      quirks(quirksOf(setup.model)),
      messages(request.prompt.messages),
      reused(request.reusedMessages),
      warms(onlyWarms(request)),
      cap(request.maxOutput > 0 ? request.maxOutput : setup.model.maxOutput) {
    if (!setup.model.seesImages)
        hideImages(messages);
    if (service.place == Service::Place::Local) {
        if (request.purpose == Purpose::Summary && !messages.isEmpty())
            foldInstructionIntoResult(messages);
        messages = withUserTurnsJoined(messages);
    }

    const auto endsInReply = [this] { return !messages.isEmpty() && messages.constLast().role == Role::Assistant; };
    while (warms && service.warmEnding == Service::WarmEnding::DropReply && endsInReply())
        messages.removeLast();
    reused = std::min(reused, messages.size());
    if (warms && (messages.isEmpty() || endsInReply())) {
        endsInOpenTurn = service.warmEnding == Service::WarmEnding::OpenTurn && setup.model.api == api::completions;
        messages += Message{.role = Role::User, .blocks = {Text{endsInOpenTurn ? "" : "."}}};
    }
    cap = warms ? 1 : std::max<qint64>(cap, 1);
}

QList<qsizetype> Outgoing::markedMessages() const {
    if (reused == 0)
        return {};
    for (qsizetype at = reused - 1; at > 0; --at)
        if (messages.at(at).role == Role::Assistant)
            return {at - 1, reused - 1};
    return {reused - 1};
}

void Outgoing::writeCacheMarker(JsonWriter &json) const {
    json.field("cache_control",
               RawJson{setup.generation.longCache ? R"({"type":"ephemeral","ttl":"1h"})" : R"({"type":"ephemeral"})"});
}

void Outgoing::addSampling(QJsonObject &parameters) const {
    // Claude refuses sampling while it thinks, a temperature above 1, and both kinds at once.
    const QString effort = effortOf(setup);
    if (!quirks.takesSampling || (quirks.isClaude && !effort.isEmpty() && effort != u"none"))
        return;
    const std::optional<double> &temperature = setup.generation.temperature;
    if (temperature)
        parameters["temperature"] = quirks.isClaude ? std::min(*temperature, 1.0) : *temperature;
    if (setup.generation.topP && !(quirks.isClaude && temperature))
        parameters["top_p"] = *setup.generation.topP;
}

QByteArray Outgoing::body(const std::function<void(JsonWriter &)> &writePrompt, const QJsonObject &parameters) const {
    const QJsonObject all = merged(parameters, QJsonDocument::fromJson(setup.generation.extra.bytes).object());
    const QByteArray members = QJsonDocument(all).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
    JsonWriter json;
    json.reserve(roughSizeOf(*this));
    json.object([&] {
        json.field("model", setup.model.id);
        writePrompt(json);
        if (!members.isEmpty())
            json.value(RawJson{members});
    });
    return json.bytes();
}

QJsonObject merged(QJsonObject base, const QJsonObject &changes) {
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        if (change->isNull())
            base.remove(change.key());
        else if (change->isObject() && base.value(change.key()).isObject())
            base[change.key()] = merged(base.value(change.key()).toObject(), change->toObject());
        else
            base[change.key()] = *change;
    }
    return base;
}

QString portableCallId(const QString &id) {
    const auto isPlain = [](QChar c) { return (c.unicode() < 128 && c.isLetterOrNumber()) || c == u'_' || c == u'-'; };
    if (!id.isEmpty() && id.size() <= 40 && std::ranges::all_of(id, isPlain))
        return id;
    return u"call_"_s + QString::fromLatin1(Hash::of(id.toUtf8()).toHex());
}

Utf8 resultTextOf(const Message &result) {
    Utf8 text = textOf(result.blocks);
    if (!text.isEmpty())
        return text;
    return holds<Image>(result) ? "(an image)" : "(no output)";
}

Utf8 reasoningTextOf(const Message &reply) {
    Utf8 text;
    for (const Reasoning &reasoning : blocksOf<Reasoning>(reply.blocks))
        text += reasoning.text;
    return text;
}

QByteArray dataUrlOf(const Image &image) {
    return "data:" + image.mimeType.toUtf8() + ";base64," + image.data.toBase64();
}

void writeFunctionTools(JsonWriter &json, const QList<ToolSpec> &tools) {
    if (tools.isEmpty())
        return;
    json.key("tools").array([&] {
        for (const ToolSpec &tool : tools) {
            json.object([&] {
                json.field("type", "function").key("function").object([&] {
                    json.field("name", tool.name).field("description", tool.description);
                    json.field("parameters", tool.schema);
                });
            });
        }
    });
}

} // namespace coppice
