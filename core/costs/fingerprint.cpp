#include "costs/fingerprint.h"

#include "base/overloaded.h"

#include <QByteArrayList>

#include <array>

namespace coppice {
namespace {

Hash chained(const Hash &before, const Hash &next) {
    const std::array both{before, next};
    return Hash::of({reinterpret_cast<const char *>(both.data()), sizeof both});
}

Hash chained(Hash hash, std::initializer_list<QByteArrayView> parts) {
    for (const QByteArrayView part : parts)
        hash = chained(hash, Hash::of(part));
    return hash;
}

} // namespace

Utf8 bytesOf(const ToolSpec &tool) {
    return tool.description + '\n' + tool.schema.bytes;
}

Utf8 bytesOf(const Message &message) {
    QByteArrayList parts;
    for (const Block &block : message.blocks)
        parts += match(
            block, [](const Image &image) -> Utf8 { return "[image " + Hash::of(image.data).toHex().left(12) + ']'; },
            [](const ToolCall &call) -> Utf8 { return call.tool.toUtf8() + ' ' + call.arguments; },
            [](const auto &written) { return written.text; });
    return parts.size() == 1 ? parts.first() : parts.join('\n');
}

Hash hashOf(const ToolSpec &tool) {
    return chained({}, {tool.name.toUtf8(), tool.description, tool.schema.bytes});
}

Hash hashOf(const Message &message) {
    Hash hash = chained({static_cast<quint64>(message.role), message.isError ? 1U : 0U}, {message.callId.toUtf8()});
    for (const Block &block : message.blocks)
        hash = match(
            block, [&](const Text &text) { return chained(hash, {text.text, text.opaque.bytes}); },
            [&](const Image &image) { return chained(hash, {"image", image.data}); },
            [&](const Reasoning &thought) { return chained(hash, {"reasoning", thought.text, thought.opaque.bytes}); },
            [&](const ToolCall &call) {
                return chained(hash, {call.id.toUtf8(), call.tool.toUtf8(), call.arguments, call.opaque.bytes});
            });
    return hash;
}

Prefixes::Prefixes(const Prompt &prompt) {
    const Setup &setup = prompt.setup;
    Hash hash = chained({}, {setup.model.id.toUtf8(), setup.model.baseUrl.toUtf8(), setup.systemText()});
    for (const ToolSpec &tool : setup.tools)
        hash = chained(hash, hashOf(tool));
    for (const auto &[name, value] : cacheSettingsOf(setup))
        hash = chained(hash, {value});

    m_hashes.reserve(prompt.messages.size() + 1);
    m_hashes += hash.low;
    for (const Message &message : prompt.messages) {
        hash = chained(hash, hashOf(message));
        m_hashes += hash.low;
    }
}

QList<std::pair<QString, Utf8>> cacheSettingsOf(const Setup &setup) {
    return {{u"api"_s, setup.model.api.toUtf8()},
            {u"thinking"_s, setup.generation.thinking.toUtf8()},
            {u"extra"_s, setup.generation.extra.bytes},
            {u"cache key"_s, setup.cacheKey.toUtf8()}};
}

} // namespace coppice
