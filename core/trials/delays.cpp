#include "trials/delays.h"

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

double medianOf(QList<double> values) {
    std::ranges::sort(values);
    return values.value(values.size() / 2);
}

} // namespace

// The line is Theil and Sen's: the median of the slopes between any two turns.
QList<qint64> delaysOf(const QList<TimedTurn> &turns) {
    QList<double> slopes;
    for (const TimedTurn &shorter : turns)
        for (const TimedTurn &longer : turns)
            if (longer.promptTokens > shorter.promptTokens)
                slopes += static_cast<double>(longer.firstTokenMs - shorter.firstTokenMs) /
                          static_cast<double>(longer.promptTokens - shorter.promptTokens);
    const double slope = std::max(medianOf(slopes), 0.0);

    QList<double> offsets;
    for (const TimedTurn &turn : turns)
        offsets += static_cast<double>(turn.firstTokenMs) - slope * static_cast<double>(turn.promptTokens);
    const double usual = medianOf(offsets);

    QList<qint64> delays;
    for (const double offset : std::as_const(offsets))
        delays += std::llround(std::max(offset - usual, 0.0));
    return delays;
}

} // namespace coppice
