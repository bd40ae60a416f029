#include "compaction/pace.h"

#include <cmath>

namespace coppice {
namespace {

// What a summary gets of one step, unless time is taken for it.
Seconds writingPerStep(const Backlog &backlog, const Pace &pace) {
    constexpr double shareBesideTurns = 0.7;
    return pace.pause() + pace.busy() * (backlog.writesBesideTurns ? shareBesideTurns : 0);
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

Seconds timeFor(qint64 tokens, double speed) {
    return Seconds{static_cast<double>(tokens) / speed};
}

Seconds sliceFor(const Speeds &speeds) {
    constexpr qint64 paragraph = 110;
    return speeds.known() ? std::min(Seconds{3}, timeFor(paragraph, speeds.decode)) : Seconds{};
}

bool pausesHelp(const Pace &pace, const Speeds &speeds) {
    return pace.known() && pace.pause().count() * speeds.prefill >= pace.growth() / 3;
}

qint64 growthDuring(const Backlog &backlog, const Pace &pace, const Speeds &speeds) {
    if (!pace.known() || !speeds.known())
        return 0;
    const Seconds slice = sliceFor(speeds);
    const Seconds writing = writingPerStep(backlog, pace) + (backlog.writesBesideTurns ? Seconds{} : slice);
    double steps = timeFor(backlog.toWrite, speeds.decode) / std::max(writing, slice / 4);
    if (backlog.warmsInGaps) {
        // It chases a tail that grows meanwhile. Where pauses gain too little on that, slices make up for it.
        const double gain = std::max(pace.pause().count() * speeds.prefill - pace.growth(), pace.growth() / 2);
        steps += (static_cast<double>(backlog.toWarm) + steps * pace.growth()) / gain;
    }
    return std::llround(steps * pace.growth());
}

Seconds timeToTake(const Backlog &backlog, qint64 tokensLeft, bool nearlyFull, const Pace &pace, const Speeds &speeds) {
    if (!pace.known() || !speeds.known())
        return {};
    const Seconds slice = sliceFor(speeds);
    const Seconds owed = timeFor(backlog.toWrite, speeds.decode) + timeFor(backlog.toWarm, speeds.prefill);
    const double steps = std::max(1.0, static_cast<double>(tokensLeft) / pace.growth());
    // Pauses are trusted with what is still to come: one long pause often finishes the work, which the average does not
    // show, and a tail that outgrows them is pruned.
    const bool patient = pausesHelp(pace, speeds);
    const Seconds toCome = timeFor(patient ? 0 : std::max<qint64>(tokensLeft, 0), speeds.prefill);
    const Seconds shortfall = (owed + toCome) / steps - pace.pause() * 1.25;
    // Each wait wastes a little of the server's work, so a run that nobody watches takes fewer and longer ones.
    const bool unattended = pace.pause() < slice / 3;
    if (owed < (unattended ? slice : slice / 4) || shortfall <= Seconds{})
        return {};
    // A wait that is noticed is better than running out of room, but a pause may yet come.
    const bool pressing = !patient || nearlyFull;
    return std::clamp(shortfall, slice, slice * (unattended && pressing ? 4 : pressing ? 2.2 : 1));
}

} // namespace coppice
