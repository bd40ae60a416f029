#pragma once

#include "providers/request.h"
#include "ui/transcript/text/markdown_stream.h"
#include "ui/transcript/transcript_row.h"

namespace coppice {

// The rows of what is not yet an entry: a reply as it streams, or the last lines of a running tool.
class LiveRows {
public:
    explicit LiveRows(bool showsReasoning = false) : m_showsReasoning(showsReasoning) {}

    void add(const Delta &delta);
    // Brings rows() up to date, and returns the first of them that may have changed.
    qsizetype advance(const Utf8 &toolOutput);
    const TranscriptRows &rows() const { return m_rows; }

private:
    void writeOpenRows();

    bool m_showsReasoning;
    TranscriptRows m_rows;
    qsizetype m_settled = 0;
    qsizetype m_firstChanged = 0;

    // The run of deltas of one kind that is still growing.
    std::optional<Delta::Kind> m_kind;
    MarkdownStream m_markdown;
    Utf8 m_tail;
    qint64 m_bytes = 0;
};

} // namespace coppice
