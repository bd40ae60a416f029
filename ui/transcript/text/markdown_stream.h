#pragma once

#include "ui/transcript/text/text_block.h"

namespace coppice {

// Reads Markdown that arrives in chunks, with work that does not grow with what came before. The few constructs that
// reach far, such as reference links, come right only when the whole text is read by markdownBlocks().
class MarkdownStream {
public:
    void append(const Utf8 &chunk) { m_open += chunk; }

    struct Progress {
        TextBlocks settled; // since the last call; these never change again
        TextBlocks open;
    };
    Progress advance();

private:
    void takeLine(qsizetype end, TextBlocks &settled);
    // Settles the text up to `end`. A cut inside a block gives the lines that open that block again.
    void settle(qsizetype end, const Utf8 &reopening, TextBlocks &settled);
    TextBlocks read(const Utf8 &text) const;

    Utf8 m_open;
    qsizetype m_scanned = 0;
    Utf8 m_reopening;
    Utf8 m_fence; // the opening line of the code block that the scan is in
    qsizetype m_fenceLines = 0;
    Utf8 m_tableHead;
    Utf8 m_previousLine;
};

} // namespace coppice
