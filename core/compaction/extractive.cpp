#include "compaction/extractive.h"

#include "context/tokens.h"

namespace coppice {
namespace {

constexpr int requestShare = 6;

struct Line {
    EntryId entry = noEntry;
    Utf8 label;
    Utf8 text;
    int share = 1; // of the room, beside other lines
};

QList<Line> linesOf(const Context &context, EntryId end) {
    QList<Line> lines;
    for (const ContextItem &item : context.items()) {
        if (item.id() >= end)
            break;
        const Utf8 text = textOf(item.message.blocks);
        const auto calls = blocksOf<ToolCall>(item.message.blocks);
        if (item.kind == Kind::User)
            lines += {item.id(), "User", text, requestShare};
        else if (item.kind == Kind::BranchSummary)
            lines += {item.id(), "Another branch", text, 3};
        else if (item.kind == Kind::ToolResult && item.message.isError)
            lines += {item.id(), "Error", text, 2};
        else if (item.kind == Kind::Assistant && calls.isEmpty())
            lines += {item.id(), "Answered", text, 2};
        for (const ToolCall &call : calls)
            lines += {item.id(), "Called " + call.tool.toUtf8(), call.arguments};
    }
    return lines;
}

Utf8 locatorOf(EntryId entry) {
    return " (entry " + QByteArray::number(entry) + "): ";
}

// Both ends, since a question often follows what was pasted.
Utf8 written(const Line &line, qsizetype bytesPerShare) {
    const qsizetype bytes = bytesPerShare * line.share;
    const Utf8 text =
        line.text.size() <= bytes ? line.text : headOf(line.text, bytes * 2 / 3) + " … " + tailOf(line.text, bytes / 3);
    return "- " + line.label + locatorOf(line.entry) + text.simplified() + '\n';
}

Utf8 writtenWithin(QList<Line> lines, qint64 tokens) {
    constexpr qsizetype mostPerShare = 320;
    constexpr qsizetype leastPerShare = 24;
    for (qsizetype bytesPerShare = mostPerShare;; bytesPerShare = std::max(leastPerShare, bytesPerShare * 3 / 4)) {
        Utf8 text;
        for (const Line &line : std::as_const(lines))
            text += written(line, bytesPerShare);
        if (estimateTokens(text) <= tokens || lines.isEmpty())
            return text;
        if (bytesPerShare > leastPerShare)
            continue;
        // The older half of the least telling kind of line goes, but the opening request goes last.
        const int least = std::ranges::min(lines, {}, &Line::share).share;
        qsizetype toDrop = (std::ranges::count(lines, least, &Line::share) + 1) / 2;
        QList<Line> kept;
        for (const Line &line : std::as_const(lines))
            if (line.share != least || (&line == &lines.constFirst() && least == requestShare && lines.size() > 1) ||
                toDrop-- <= 0)
                kept += line;
        lines = kept;
    }
}

// The start says what the work is for, and the end where it stands.
Utf8 earlierWithin(const Utf8 &summary, qint64 tokens) {
    const qsizetype bytes = bytesWithin(summary, tokens);
    if (bytes == summary.size())
        return summary;
    return headOf(summary, bytes / 2) + "\n…\n" + tailOf(summary, bytes / 2);
}

} // namespace

Utf8 extractiveSummary(const Context &context, EntryId end, qint64 tokens) {
    Utf8 summary;
    if (context.compaction())
        summary = earlierWithin(context.compaction()->summary, tokens / 2) + "\n\n";
    summary += "## What happened, in excerpts\n";
    return (summary + writtenWithin(linesOf(context, end), tokens - estimateTokens(summary))).trimmed();
}

Utf8 extractWithout(EntryId entry, const Utf8 &summary) {
    QByteArrayList lines = summary.split('\n');
    lines.removeIf([&](const Utf8 &line) { return line.startsWith("- ") && line.contains(locatorOf(entry)); });
    return lines.join('\n');
}

} // namespace coppice
