#include "compaction/pace.h"

#include <cmath>

namespace coppice {
namespace {

// Pauses vary a great deal, and the next ones may be short.
constexpr double trustInPauses = 0.7;

Seconds timeFor(qint64 tokens, double speed) {
    return Seconds{static_cast<double>(tokens) / speed};
}

// What a summary gets of one step, unless time is taken for it.
Seconds writingPerStep(const Backlog &backlog, const Pace &pace) {
    constexpr double shareBesideTurns = 0.7;
    return pace.pause() * trustInPauses + pace.busy() * (backlog.writesBesideTurns ? shareBesideTurns : 0);
}

} // namespace

void Pace::addStep(qint64 growth, Seconds pause, Seconds busy) {
    constexpr double memory = 0.96;
    // One lunch break says nothing about the pauses to come.
    const Seconds longestPause = std::max(busy, m_steps > 0 ? this->busy() : busy) * 6;
    m_steps = m_steps * memory + 1;
    m_growth = m_growth * memory + static_cast<double>(std::max<qint64>(growth, 0));
    m_pause = m_pause * memory + std::min(pause, longestPause);
    m_busy = m_busy * memory + busy;
}

Seconds sliceFor(const Speeds &speeds) {
    constexpr qint64 paragraph = 125;
    return speeds.known() ? std::min(Seconds{3}, timeFor(paragraph, speeds.decode)) : Seconds{};
}

qint64 growthDuring(const Backlog &backlog, const Pace &pace, const Speeds &speeds) {
    if (!pace.known() || !speeds.known())
        return 0;
    const Seconds slice = sliceFor(speeds);
    const Seconds writing = writingPerStep(backlog, pace) + (backlog.writesBesideTurns ? Seconds{} : slice);
    double steps = timeFor(backlog.toWrite, speeds.decode) / std::max(writing, slice / 4);
    if (backlog.warmsInGaps) {
        // The warm-up chases a tail that grows meanwhile. If slices gain too little on it, they get longer.
        const double warmedPerStep = (pace.pause() * trustInPauses + slice).count() * speeds.prefill;
        const double gain = std::max(warmedPerStep - pace.growth(), pace.growth() / 2);
        steps += (static_cast<double>(backlog.toWarm) + steps * pace.growth()) / gain;
    }
    return std::llround(steps * pace.growth());
}

Seconds timeToTake(const Backlog &backlog, qint64 tokensLeft, const Pace &pace, const Speeds &speeds) {
    if (!pace.known() || !speeds.known())
        return {};
    const double steps = std::max(1.0, static_cast<double>(tokensLeft) / pace.growth());
    Seconds work = timeFor(backlog.toWrite, speeds.decode);
    if (backlog.warmsInGaps)
        work += timeFor(backlog.toWarm + std::max<qint64>(tokensLeft, 0), speeds.prefill);
    const Seconds shortfall = work / steps - pace.pause() * trustInPauses;
    const Seconds slice = sliceFor(speeds);
    return shortfall <= Seconds{} ? Seconds{} : std::clamp(shortfall, slice, slice * 2);
}

} // namespace coppice
