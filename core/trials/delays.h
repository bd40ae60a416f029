#pragma once

#include <QList>

namespace coppice {

struct TimedTurn {
    qint64 promptTokens = 0;
    qint64 firstTokenMs = 0;
};

// By how many milliseconds each turn was slower than is usual for its prompt. A server reads the same text more slowly
// the more comes before it, so what is usual is a line through the turns; a few slow ones do not move it.
QList<qint64> delaysOf(const QList<TimedTurn> &turns);

} // namespace coppice
