#pragma once

#include "base/result.h"
#include "base/text.h"

class QIODevice;

namespace coppice {

struct PageRequest {
    qint64 firstLine = 1;
    qint64 mostLines = 0;
    qint64 mostBytes = 0; // the note on how to go on included
};

// Some lines of the text in `device`, which may be far larger than memory.
Result<Utf8> readPage(QIODevice &device, const PageRequest &request);

} // namespace coppice
