#include "ui/transcript/live_rows.h"

#include <QRegularExpression>

namespace coppice {
namespace {

constexpr qsizetype thoughtBytes = 80;
constexpr qsizetype printedBytes = 1000;
constexpr qsizetype printedLines = 8;

TranscriptRow thinkingRow(bool open, const Utf8 &latest) {
    return {.kind = RowLook::Fold,
            .icon = u"lightbulb"_s,
            .title = QObject::tr("Thinking"),
            .detail = QString::fromUtf8(latest).simplified(),
            .tone = RowLook::Accent,
            .foldable = true,
            .open = open};
}

TextBlocks lastLinesOf(const Utf8 &output) {
    static const QRegularExpression coloursAndRedrawnText(u"\x1b\\[[0-9;?]*[A-Za-z]|[^\\n]*\\r(?=[^\\n])"_s);
    const QString text = QString::fromUtf8(tailOf(output, printedBytes)).remove(coloursAndRedrawnText).trimmed();
    return outputBlocks(text.section(u'\n', -printedLines).toUtf8());
}

} // namespace

void LiveRows::add(const Delta &delta) {
    const bool isReasoning = delta.kind == Delta::Kind::Reasoning;
    if (m_kind != delta.kind) {
        writeOpenRows();
        if (isReasoning && m_showsReasoning)
            m_rows += thinkingRow(true, {});
        m_settled = m_rows.size();
        m_kind = delta.kind;
        m_markdown = {};
        m_tail.clear();
        m_bytes = 0;
    }
    if (delta.kind == Delta::Kind::Text || (isReasoning && m_showsReasoning))
        m_markdown.append(delta.text);
    m_tail = tailOf(m_tail + delta.text, thoughtBytes);
    m_bytes += delta.text.size();
}

qsizetype LiveRows::advance(const Utf8 &toolOutput) {
    writeOpenRows();
    if (!toolOutput.isEmpty())
        m_rows += rowsOfBlocks(lastLinesOf(toolOutput), {.kind = RowLook::Detail});
    return std::exchange(m_firstChanged, m_settled);
}

void LiveRows::writeOpenRows() {
    m_rows.resize(m_settled);
    if (m_kind == Delta::Kind::ToolCall) {
        m_rows += TranscriptRow{.kind = RowLook::Fold,
                                .icon = u"hourglass-split"_s,
                                .title = QObject::tr("Writing a tool call"),
                                .badge = sizeInWords(m_bytes),
                                .tone = RowLook::Accent};
    } else if (m_kind == Delta::Kind::Reasoning && !m_showsReasoning) {
        m_rows += thinkingRow(false, m_tail);
    } else if (m_kind) {
        const TranscriptRow like = m_kind == Delta::Kind::Text
                                       ? TranscriptRow{.kind = RowLook::Reply}
                                       : TranscriptRow{.kind = RowLook::Detail, .tone = RowLook::Quiet};
        const MarkdownStream::Progress progress = m_markdown.advance();
        m_rows += rowsOfBlocks(progress.settled, like);
        m_settled = m_rows.size();
        m_rows += rowsOfBlocks(progress.open, like);
    }
}

} // namespace coppice
