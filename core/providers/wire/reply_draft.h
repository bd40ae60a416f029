#pragma once

#include "providers/request.h"

#include <QJsonObject>

namespace coppice {

// A reply as it grows. Decoders write to it, and the reader judges it.
struct ReplyDraft {
    enum class Stop : quint8 { Unsaid, Done, CutOff, Refused, Failed };

    static constexpr qsizetype mostBlocks = 1000;

    Blocks blocks;
    std::optional<Usage> usage;
    QList<SideUsage> sideUsage;
    Stop stop = Stop::Unsaid;
    bool ended = false;      // nothing more is to come
    bool recognised = false; // at least one event was of this wire format
    std::optional<QJsonObject> error;

    // What is new since the reader last looked.
    QList<Delta> deltas;
    std::optional<PrefillProgress> progress;

    bool isOverfull() const { return blocks.size() > mostBlocks; }
    // Adds a block and gives its index.
    qsizetype open(Block block);
    // Lengthens the text, the reasoning or the arguments of that block.
    void append(qsizetype index, const QString &piece);

    // For formats that have one block of reasoning and one of text: its index, after opening it if need be.
    template <typename T>
    qsizetype only() {
        const auto found = std::ranges::find_if(std::as_const(blocks),
                                                [](const Block &block) { return std::holds_alternative<T>(block); });
        return found == blocks.cend() ? open(T()) : found - blocks.cbegin();
    }

    template <typename T>
    T *as(qsizetype index) {
        return index >= 0 && index < blocks.size() ? std::get_if<T>(&blocks[index]) : nullptr;
    }
};

// A count of tokens from a server; 0 if it is missing or absurd.
qint64 tokenCount(const QJsonValue &value);

} // namespace coppice
