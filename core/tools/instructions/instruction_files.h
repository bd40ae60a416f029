#pragma once

#include "base/text.h"
#include "tools/work_folder.h"

#include <QStringList>

namespace coppice {

struct InstructionFile {
    QString path; // relative to the folder, if it is inside
    Utf8 text;
};

// AGENTS.md and CLAUDE.md: the user's own, then those of the folder's parents from the top down, then the folder's.
struct InstructionFiles {
    QList<InstructionFile> found;
    QStringList problems;

    // The nearest files are served first from the budget, and a text that is cut says so.
    static InstructionFiles of(const WorkFolder &folder, qint64 budgetBytes);
};

} // namespace coppice
