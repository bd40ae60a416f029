#pragma once

#include "ui/transcript/forks.h"
#include "ui/transcript/session_marks.h"
#include "ui/transcript/transcript_row.h"

namespace coppice {

// The unit in which the transcript is loaded: an entry, and the results of its tool calls.
struct Passage {
    QList<EntryPtr> entries;
    QList<TextBlocks> prose; // for each block of the first entry
    TranscriptRows rows;
    bool isWritten = false; // the rows are up to date
};

// Reads the entry's Markdown, so call it on a worker for all but the newest entries.
void appendToPassages(QList<Passage> &passages, const EntryPtr &entry);

// What a passage's rows depend on, besides the passage.
struct RowSetting {
    const QList<EntryId> &path;
    const Forks &forks;
    const Marks &marks;
    const QSet<FoldKey> &opened;
    EntryId firstKept = noEntry;
    bool running = false; // a turn is at work at the end of the path
};

TranscriptRows rowsOf(const Passage &passage, const RowSetting &setting);

} // namespace coppice
