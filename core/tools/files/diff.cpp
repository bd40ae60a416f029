#include "tools/files/diff.h"

#include <span>
#include <string_view>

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

// Myers's search: [edits][added] is the furthest old line that so many edits reach, when `added` of them add a line
// and the others remove one.
using Reach = std::vector<std::vector<int>>;

bool endsByAdding(const std::vector<int> &earlier, int added) {
    return added == std::ssize(earlier) || (added > 0 && earlier[added - 1] > earlier[added]);
}

// Its last row ends where both texts do. Time and memory grow with the square of the edits, so it gives up at a limit.
std::optional<Reach> searchEdits(LineSpan before, LineSpan after) {
    constexpr int mostEdits = 4000;
    Reach reach;
    for (int edits = 0; edits <= mostEdits; ++edits) {
        std::vector<int> &row = reach.emplace_back();
        for (int added = 0; added <= edits; ++added) {
            int line = 0;
            if (edits > 0) {
                const std::vector<int> &earlier = reach[edits - 1];
                line = endsByAdding(earlier, added) ? earlier[added - 1] : earlier[added] + 1;
            }
            const int shift = (2 * added) - edits;
            while (line < std::ssize(before) && line + shift < std::ssize(after) && before[line] == after[line + shift])
                ++line;
            row.push_back(line);
            if (line == std::ssize(before) && line + shift == std::ssize(after))
                return reach;
        }
    }
    return {};
}

// Walks back along the search, and joins the edits that touch. `head` lines come before those searched.
std::vector<LineChange> changesAlong(const Reach &reach, LineSpan after, size_t head) {
    std::vector<LineChange> changes;
    int added = static_cast<int>(reach.back().size()) - 1;
    for (int edits = static_cast<int>(reach.size()) - 2; edits >= 0; --edits) {
        const int adds = endsByAdding(reach[edits], added) ? 1 : 0;
        added -= adds;
        const int line = reach[edits][added];
        const size_t end = head + line + 1 - adds;
        if (changes.empty() || changes.back().start != end)
            changes.push_back({.end = end});
        changes.back().start = head + line;
        changes.back().added = after.subspan(line + (2 * added) - edits, changes.back().added.size() + adds);
    }
    std::ranges::reverse(changes);
    return changes;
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
    if (const std::optional<Reach> reach = before.empty() || after.empty() ? std::nullopt : searchEdits(before, after))
        return changesAlong(*reach, after, head);
    return {{head, head + before.size(), after}};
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
