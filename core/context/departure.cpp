#include "context/departure.h"

#include "context/serialised.h"

#include <cstring>
#include <limits>

namespace coppice {
namespace {

bool readsTheSame(Message message, const Message &other) {
    message.entry = other.entry;
    return message == other;
}

Body asBody(const Message &message) {
    if (message.role == Role::User)
        return UserMessage{message.blocks};
    if (message.role == Role::Assistant)
        return AssistantMessage{message.blocks};
    return ToolResult{message.callId, message.tool, message.blocks, message.isError ? Outcome::Failed : Outcome::Done};
}

std::optional<Message> asMessage(const Body &body) {
    if (const auto *said = std::get_if<UserMessage>(&body))
        return Message{Role::User, said->blocks};
    if (const auto *reply = std::get_if<AssistantMessage>(&body))
        return Message{Role::Assistant, reply->blocks};
    if (const auto *result = std::get_if<ToolResult>(&body))
        return Message{Role::Tool,     result->blocks, noEntry,
                       result->callId, result->tool,   result->outcome != Outcome::Done};
    return {};
}

Text *quotingText(Departure &departure) {
    for (Body &body : departure.bodies)
        if (auto *said = std::get_if<UserMessage>(&body); said && !said->blocks.isEmpty())
            return std::get_if<Text>(&said->blocks.first());
    return nullptr;
}

// QByteArray::indexOf() can take quadratic time on text that repeats itself, as logs do.
qsizetype offsetOfPassage(const Utf8 &passage, const Utf8 &text) {
    const void *found = memmem(text.constData(), text.size(), passage.constData(), passage.size());
    return found ? static_cast<const char *>(found) - text.constData() : -1;
}

} // namespace

Departure departureOf(const Prompt &prompt, const Context &path, const std::optional<Rewrite> &assumed) {
    Departure departure;
    if (prompt.setup != path.setup())
        departure.bodies.emplaceBack(prompt.setup);
    if (assumed)
        departure.bodies.emplaceBack(*assumed);
    const Prompt given = contextWith(path, departure).prompt();
    const auto firstAdded = std::ranges::mismatch(prompt.messages, given.messages, readsTheSame).in1;
    std::transform(firstAdded, prompt.messages.end(), std::back_inserter(departure.bodies), asBody);
    return departure;
}

Context contextWith(Context path, const Departure &departure) {
    for (const Body &body : departure.bodies)
        if (!asMessage(body))
            path.append({.body = body});
    return path;
}

Prompt promptWith(const Context &departed, const Departure &departure, qsizetype messages) {
    QList<Message> added;
    for (const Body &body : departure.bodies)
        if (const auto message = asMessage(body))
            added += *message;
    Prompt prompt = departed.prompt();
    prompt.messages = prompt.messages.mid(0, std::max<qsizetype>(0, messages - added.size())) + added;
    return prompt;
}

Utf8 quotableText(const Context &path, const Utf8 &leafText) {
    return serialised(path.items(), std::numeric_limits<EntryId>::max()) + leafText;
}

void cutQuotation(Departure &departure, const Utf8 &passage, const Utf8 &quotable) {
    Text *quoting = quotingText(departure);
    if (!quoting)
        return;
    const Quotation found{offsetOfPassage(passage, quoting->text), offsetOfPassage(passage, quotable), passage.size()};
    if (found.at < 0 || found.from < 0)
        return;
    quoting->text.remove(found.at, found.bytes);
    departure.quotation = found;
}

void restoreQuotation(Departure &departure, const Utf8 &quotable) {
    const auto [at, from, bytes] = std::exchange(departure.quotation, {});
    if (Text *quoting = quotingText(departure))
        quoting->text.insert(at, quotable.mid(from, bytes));
}

} // namespace coppice
