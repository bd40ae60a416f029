#include "interchange/logs/reader.h"

#include <algorithm>

namespace coppice::logs {

bool startsWithOneOf(std::string_view text, std::initializer_list<std::string_view> starts) {
    text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

Utf8 insideTag(const Utf8 &text, const QByteArray &tag) {
    const qsizetype open = text.indexOf('<' + tag + '>');
    const qsizetype start = open + tag.size() + 2;
    const qsizetype close = open < 0 ? -1 : text.indexOf("</" + tag + '>', start);
    return close < 0 ? Utf8() : text.mid(start, close - start);
}

QString titleFrom(QByteArrayView prompt) {
    return excerptOf(Utf8::fromRawData(prompt.data(), prompt.size()), 60);
}

Step injectedStep(qint64 time, const Source &source) {
    return {.time = time, .body = Note(), .sources = {source}};
}

Rewrite importedCompaction(qint64 tokensBefore, qint64 tokensAfter) {
    return {.compaction = Compaction{.method = Compaction::Method::Imported},
            .tokensBefore = tokensBefore,
            .tokensAfter = tokensAfter};
}

} // namespace coppice::logs
