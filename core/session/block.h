#pragma once

#include "base/hash.h"
#include "base/json_writer.h"
#include "base/text.h"

#include <QList>

#include <optional>
#include <variant>

namespace coppice {

// Where the store keeps the whole of a text that was too long for the model.
struct Spill {
    Hash blob;
    qint64 bytes = 0;

    bool operator==(const Spill &) const = default;
};

struct Text {
    Utf8 text; // what the model sees: for a spill, the head, the tail and a locator
    std::optional<Spill> spill;
    RawJson opaque; // what the wire format must send back with this block, if anything

    bool operator==(const Text &) const = default;
};

struct Image {
    QString mimeType;
    QByteArray data;

    bool operator==(const Image &) const = default;
};

struct Reasoning {
    Utf8 text;
    RawJson opaque;
    bool isSigned = false; // valid only after the very prompt that produced it

    bool operator==(const Reasoning &) const = default;
};

struct ToolCall {
    QString id;
    QString tool;
    Utf8 arguments; // the model's own bytes, which may not be JSON at all
    RawJson opaque;

    bool operator==(const ToolCall &) const = default;
};

using Block = std::variant<Text, Image, Reasoning, ToolCall>;
using Blocks = QList<Block>;

template <typename T>
QList<T> blocksOf(const Blocks &blocks) {
    QList<T> found;
    for (const Block &block : blocks)
        if (const T *typed = std::get_if<T>(&block))
            found += *typed;
    return found;
}

// The text blocks, with a blank line between them.
Utf8 textOf(const Blocks &blocks);

} // namespace coppice
