#include "tools/files/diff.h"

#include <dtl/dtl.hpp>

#include <span>
#include <string_view>
#include <unordered_set>

namespace coppice {
namespace {

using Lines = std::vector<std::string_view>; // each with its line end
using LineSpan = std::span<const std::string_view>;

// The old lines from `start` to `end` give way to `added`.
struct LineChange {
    size_t start = 0;
    size_t end = 0;
    LineSpan added;
};

Lines linesOf(const QByteArray &bytes) {
    Lines lines;
    for (std::string_view rest(bytes.constData(), bytes.size()); !rest.empty(); rest.remove_prefix(lines.back().size()))
        lines.push_back(rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1));
    return lines;
}

// The search takes time by the square of the lines that differ.
bool isTooDifferent(LineSpan before, LineSpan after) {
    constexpr size_t mostDiffering = 4000;
    constexpr size_t mostLines = 200'000;
    if (before.size() + after.size() > mostLines)
        return true;
    const std::unordered_set<std::string_view> known(before.begin(), before.end());
    const size_t shared = std::ranges::count_if(after, [&](std::string_view line) { return known.contains(line); });
    return std::min(before.size(), after.size()) > shared + mostDiffering;
}

std::vector<LineChange> changesBetween(LineSpan before, LineSpan after) {
    const size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
    before = before.subspan(head);
    after = after.subspan(head);
    const size_t tail =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
    before = before.first(before.size() - tail);
    after = after.first(after.size() - tail);
    if (before.empty() && after.empty())
        return {};
    if (before.empty() || after.empty() || isTooDifferent(before, after))
        return {{head, head + before.size(), after}};

    dtl::Diff<std::string_view> diff(Lines(before.begin(), before.end()), Lines(after.begin(), after.end()));
    diff.onHuge();
    diff.compose();
    std::vector<LineChange> changes;
    size_t oldLine = head;
    size_t newLine = 0;
    bool changing = false;
    for (const auto &[line, step] : diff.getSes().getSequence()) {
        if (!std::exchange(changing, step.type != dtl::SES_COMMON) && changing)
            changes.push_back({oldLine, oldLine, after.subspan(newLine, 0)});
        oldLine += step.type == dtl::SES_ADD ? 0 : 1;
        newLine += step.type == dtl::SES_DELETE ? 0 : 1;
        if (changing) {
            changes.back().end = oldLine;
            changes.back().added = LineSpan(changes.back().added.data(), after.data() + newLine);
        }
    }
    return changes;
}

void appendMarked(Utf8 &diff, char mark, LineSpan lines) {
    for (const std::string_view line : lines) {
        diff.append(mark).append(QByteArrayView(line));
        if (!line.ends_with('\n'))
            diff += "\n\\ No newline at end of file\n";
    }
}

Utf8 hunkRange(size_t start, size_t count) {
    return QByteArray::number(qulonglong{count == 0 ? start : start + 1}) + ',' + QByteArray::number(qulonglong{count});
}

} // namespace

Utf8 unifiedDiff(const QString &path, const Utf8 &before, const Utf8 &after) {
    constexpr size_t context = 3;
    const Lines oldLines = linesOf(before);
    const Lines newLines = linesOf(after);
    const LineSpan old = oldLines;
    const std::vector<LineChange> changes = changesBetween(oldLines, newLines);
    if (changes.empty())
        return {};

    Utf8 diff = "--- a/" + path.toUtf8() + "\n+++ b/" + path.toUtf8() + '\n';
    for (auto change = changes.begin(); change != changes.end();) {
        const size_t lead = std::min(change->start, context);
        const size_t oldStart = change->start - lead;
        const size_t newStart = change->added.data() - newLines.data() - lead;
        size_t at = oldStart;
        size_t newEnd = newStart;
        Utf8 hunk;
        for (; change != changes.end() && change->start <= at + (2 * context); at = change++->end) {
            appendMarked(hunk, ' ', old.subspan(at, change->start - at));
            appendMarked(hunk, '-', old.subspan(change->start, change->end - change->start));
            appendMarked(hunk, '+', change->added);
            newEnd += change->start - at + change->added.size();
        }
        const size_t trail = std::min(old.size() - at, context);
        appendMarked(hunk, ' ', old.subspan(at, trail));
        diff += "@@ -" + hunkRange(oldStart, at + trail - oldStart) + " +" +
                hunkRange(newStart, newEnd + trail - newStart) + " @@\n" + hunk;
    }
    return diff;
}

std::optional<QByteArray> mergedLines(const QByteArray &base, const QByteArray &ours, const QByteArray &theirs) {
    const Lines baseLines = linesOf(base);
    const Lines ourLines = linesOf(ours);
    const Lines theirLines = linesOf(theirs);
    std::vector<LineChange> changes;
    std::ranges::merge(changesBetween(baseLines, ourLines), changesBetween(baseLines, theirLines),
                       std::back_inserter(changes), {}, &LineChange::start, &LineChange::start);

    QByteArray merged;
    const auto append = [&](LineSpan lines) {
        for (const std::string_view line : lines)
            merged += QByteArrayView(line);
    };
    const LineChange *previous = nullptr;
    size_t at = 0;
    for (const LineChange &change : changes) {
        if (previous && change.start <= at) {
            if (change.start != previous->start || change.end != at ||
                !std::ranges::equal(change.added, previous->added))
                return std::nullopt;
            continue;
        }
        append(LineSpan(baseLines).subspan(at, change.start - at));
        append(change.added);
        at = change.end;
        previous = &change;
    }
    append(LineSpan(baseLines).subspan(at));
    return merged;
}

} // namespace coppice
