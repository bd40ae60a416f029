#include "ui/transcript/text/markdown_stream.h"

#include "ui/transcript/text/markdown.h"

namespace coppice {
namespace {

constexpr qsizetype mostOpenBytes = 4096;

// The run of backticks or tildes with which a trimmed line begins, if it is long enough for a fence.
Utf8 fenceOf(const Utf8 &line) {
    if (!line.startsWith("```") && !line.startsWith("~~~"))
        return {};
    qsizetype length = 3;
    while (length < line.size() && line[length] == line[0])
        ++length;
    return line.indexOf('`', length) < 0 ? line.first(length) : Utf8();
}

bool isTableRule(const Utf8 &line) {
    return line.contains('|') && line.contains('-') &&
           std::ranges::all_of(line, [](char byte) { return QByteArrayView("|-: ").contains(byte); });
}

void dropHeadRow(TextBlock &table) {
    const qsizetype headEnd = table.text.indexOf(u'\n');
    const int start = int(headEnd < 0 ? table.text.size() : headEnd + 1);
    table.text.remove(0, start);
    table.spans = spansWithin(table.spans, start, int(table.text.size()));
}

} // namespace

MarkdownStream::Progress MarkdownStream::advance() {
    Progress progress;
    for (qsizetype lineEnd = 0; (lineEnd = m_open.indexOf('\n', m_scanned)) >= 0;)
        takeLine(lineEnd + 1, progress.settled);
    while (m_open.size() > 2 * mostOpenBytes) {
        const qsizetype space = m_open.lastIndexOf(' ', 2 * mostOpenBytes - 1);
        settle(space > mostOpenBytes ? space + 1 : headOf(m_open, 2 * mostOpenBytes).size(),
               m_fence.isEmpty() ? Utf8() : m_fence + '\n', progress.settled);
    }
    progress.open = read(m_open);
    return progress;
}

void MarkdownStream::takeLine(qsizetype end, TextBlocks &settled) {
    const qsizetype start = std::exchange(m_scanned, end);
    const Utf8 line = m_open.sliced(start, end - start).trimmed();
    const Utf8 previous = std::exchange(m_previousLine, line);
    const Utf8 fence = fenceOf(line);

    if (!m_fence.isEmpty()) {
        if (fence == line && fence.startsWith(fenceOf(m_fence)))
            m_fence.clear();
        else if (const auto lines = m_fenceLines++;
                 lines > 0 && lines % pieceLines == 0) // where the finished block will be cut too
            settle(start, m_fence + '\n', settled);
        return;
    }

    const bool atMargin = !line.isEmpty() && m_open[start] == line[0];
    if (line.isEmpty() || !fence.isEmpty())
        m_tableHead.clear();
    if (start > 0 && atMargin && (previous.isEmpty() || start > mostOpenBytes) && !isTableRule(line))
        settle(start, m_tableHead, settled);
    m_fenceLines = 0;
    if (!fence.isEmpty())
        m_fence = line;
    else if (isTableRule(line))
        m_tableHead = previous + '\n' + line + '\n';
}

void MarkdownStream::settle(qsizetype end, const Utf8 &reopening, TextBlocks &settled) {
    TextBlocks blocks = read(m_open.first(end));
    if (!reopening.isEmpty() && !blocks.isEmpty()) {
        blocks.last().continues = true;
        if (m_open[end - 1] == '\n')
            blocks.last().text += u'\n';
    }
    settled += blocks;
    m_open.remove(0, end);
    m_scanned = std::max<qsizetype>(m_scanned - end, 0);
    m_reopening = reopening;
}

TextBlocks MarkdownStream::read(const Utf8 &text) const {
    TextBlocks blocks = markdownBlocks(m_reopening + text);
    if (!m_reopening.isEmpty() && !blocks.isEmpty()) {
        blocks.first().continued = true;
        if (blocks.first().kind == TextBlock::Kind::Table)
            dropHeadRow(blocks.first());
    }
    return blocks;
}

} // namespace coppice
