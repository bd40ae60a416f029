#pragma once

#include "session/setup.h"

namespace coppice {

struct SystemSection {
    QString name;
    qsizetype offset = 0; // in Setup::systemText()
    qsizetype bytes = 0;
};

// The whole system prompt, split at its sections, at # and ## headings, and around XML blocks that begin a line.
// Nothing inside a code fence or an XML block splits it further.
QList<SystemSection> systemSectionsOf(const Setup &setup);

} // namespace coppice
