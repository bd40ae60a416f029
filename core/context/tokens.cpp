#include "context/tokens.h"

#include "base/overloaded.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

constexpr qint64 tokensPerMessage = 5; // the template's role markers
constexpr qint64 tokensPerCall = 30;   // with the wrapping of its result
constexpr qint64 tokensPerImage = 1600;

// Hundredths of a token for each byte. A flat rate would take CJK, base64 or minified JSON for a third of their size.
constexpr std::array<quint8, 256> byteCosts = [] {
    std::array<quint8, 256> costs{};
    for (size_t byte = 0; byte < costs.size(); ++byte) {
        const bool letter = (byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z';
        if (letter || byte == ' ')
            costs[byte] = 27;
        else if (byte >= '0' && byte <= '9')
            costs[byte] = 100;
        else if (byte < 0x80)
            costs[byte] = 70;
        else if (byte >= 0xC0) // a lead byte pays for its code point
            costs[byte] = byte < 0xE0 ? 80 : byte < 0xF0 ? 140 : 250;
    }
    return costs;
}();

// A word in mixed case, as base64 is, breaks at each capital. Tables are several times quicker here than branches.
constexpr std::array<quint8, 256> marking(size_t first, size_t last) {
    std::array<quint8, 256> costs{};
    std::fill(costs.begin() + first, costs.begin() + last + 1, 95);
    return costs;
}
constexpr auto capitals = marking('A', 'Z');
constexpr auto withinWord = marking('0', 0x7F);

constexpr qint64 costOf(uchar previous, uchar byte) {
    return byteCosts[byte] + (capitals[byte] & withinWord[previous]);
}

} // namespace

qint64 estimateTokens(QByteArrayView utf8) {
    qint64 cost = 0;
    uchar previous = 0;
    for (const char byte : utf8) {
        cost += costOf(previous, byte);
        previous = byte;
    }
    return (cost + 99) / 100;
}

qint64 estimateTokens(const Message &message) {
    qint64 tokens = tokensPerMessage;
    for (const Block &block : message.blocks) {
        tokens += match(
            block, [](const Image &) { return tokensPerImage; },
            [](const ToolCall &call) { return tokensPerCall + estimateTokens(call.arguments); },
            [](const auto &written) { return estimateTokens(written.text); });
    }
    return tokens;
}

qint64 estimateTokens(const ToolSpec &tool) {
    return tokensPerCall + estimateTokens(tool.description) + estimateTokens(tool.schema.bytes);
}

qint64 estimateTokens(const Prompt &prompt) {
    qint64 tokens = tokensPerMessage + estimateTokens(prompt.setup.systemText());
    for (const ToolSpec &tool : prompt.setup.tools)
        tokens += estimateTokens(tool);
    for (const Message &message : prompt.messages)
        tokens += estimateTokens(message);
    return tokens;
}

qsizetype bytesWithin(const Utf8 &text, qint64 tokens) {
    qint64 cost = 0;
    uchar previous = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        cost += costOf(previous, text[at]);
        if (cost > tokens * 100) // only the first byte of a code point costs anything
            return at;
        previous = text[at];
    }
    return text.size();
}

} // namespace coppice
