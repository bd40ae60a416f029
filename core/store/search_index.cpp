#include "store/search_index.h"

#include "store/blobs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>
#include <vector>

namespace coppice {
namespace {

constexpr qsizetype mostIndexedBytes = 4'000'000; // of one text, so that a huge spill does not hold up its turn

bool isWrittenWithoutSpaces(char32_t c) {
    return (c >= 0x0E00 && c <= 0x0EFF) || // Thai and Lao
           (c >= 0x3040 && c <= 0x30FF) || // kana
           (c >= 0x3400 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) || (c >= 0x20000 && c <= 0x3FFFF) || // Han
           (c >= 0xAC00 && c <= 0xD7AF) || // Hangul, whose particles cling to words
           (c >= 0xFF66 && c <= 0xFF9F);   // half-width kana
}

// The length in bytes of the character at `at` if it is of such a script, else 0.
qsizetype unspacedLengthAt(QByteArrayView text, qsizetype at) {
    const auto lead = at < text.size() ? static_cast<uchar>(text[at]) : 0U;
    const qsizetype length = lead >= 0xF0 ? 4 : 3;
    if (lead < 0xE0 || at + length > text.size())
        return 0;
    char32_t c = lead & 0x0FU;
    for (const char byte : text.sliced(at + 1, length - 1))
        c = (c << 6U) | (static_cast<uchar>(byte) & 0x3FU);
    return isWrittenWithoutSpaces(c) ? length : 0;
}

// The index ends a word at every other byte, and at some of these.
constexpr auto wordBytes = [] {
    std::array<bool, 256> table{};
    for (size_t c = 0; c < table.size(); ++c)
        table.at(c) = c >= 0x80 || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    return table;
}();

} // namespace

Utf8 searchableTextOf(const Entry &entry, const std::function<Utf8(const Spill &)> &wholeOf) {
    if (entry.kind() == Kind::Setup || entry.kind() == Kind::Note)
        return {};
    Utf8 text = headOf(plainTextOf(entry), mostIndexedBytes);
    for (const Text &block : blocksOf<Text>(contentOf(entry)))
        if (block.spill)
            text += '\n' + headOf(wholeOf(*block.spill), mostIndexedBytes);
    return text;
}

Utf8 searchableTextOf(Database &database, const Entry &entry) {
    return searchableTextOf(entry, [&](const Spill &spill) {
        const bool stored = database.first("SELECT id FROM blobs WHERE hash = ?", bytesOf(spill.blob)).has_value();
        return stored ? getBlob(database, spill.blob) : Utf8();
    });
}

Utf8 termsOf(const Utf8 &text, bool forQuery) {
    Utf8 terms;
    qsizetype copied = 0;
    const auto nextLongCharacter = [&](qsizetype from) {
        const auto isLead = [](char byte) { return static_cast<uchar>(byte) >= 0xE0; };
        return std::find_if(text.begin() + from, text.end(), isLead) - text.begin();
    };
    for (qsizetype at = 0; (at = nextLongCharacter(at)) < text.size();) {
        const qsizetype length = unspacedLengthAt(text, at);
        if (length == 0) {
            ++at;
            continue;
        }
        const bool continuesRun = copied == at && at > 0;
        const qsizetype next = unspacedLengthAt(text, at + length);
        terms.append(text.constData() + copied, at - copied).append(' ');
        if (next > 0 || !forQuery || !continuesRun)
            terms.append(text.constData() + at, length + next).append(next == 0 && forQuery ? "* " : " ");
        at += length;
        copied = at;
    }
    return copied == 0 ? text : terms + text.sliced(copied);
}

Utf8 indexTermsOf(const Utf8 &text) {
    constexpr qsizetype mostRemembered = 16'384;
    const Utf8 all = termsOf(text);
    std::vector<std::string_view> seen(std::bit_ceil<size_t>(std::min(all.size() / 4, mostRemembered)));
    Utf8 terms(all.size() + 1, Qt::Uninitialized);
    char *out = terms.data();
    const auto mayBeInWord = [](char byte) { return wordBytes.at(static_cast<uchar>(byte)); };
    for (const char *at = all.begin(); (at = std::find_if(at, all.end(), mayBeInWord)) != all.end();) {
        const char *start = at;
        char *copy = out;
        size_t hash = 0;
        for (; at != all.end() && mayBeInWord(*at); ++at) {
            hash = hash * 31 + static_cast<uchar>(*at);
            *copy++ = *at;
        }
        *copy++ = ' ';
        if (const std::string_view word(start, at); std::exchange(seen[hash & (seen.size() - 1)], word) != word)
            out = copy;
    }
    return terms.first(out - terms.constData());
}

void addToIndex(Database &database, qint64 key, const Utf8 &terms) {
    if (!terms.isEmpty())
        database.run("INSERT INTO search (rowid, terms) VALUES (?, ?)", key, terms);
}

} // namespace coppice
