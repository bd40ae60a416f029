#pragma once

#include "providers/queue/cache_profile.h"

// Forecasts of when background work will be done, and how much time it must take from turns to be done in time.
namespace coppice {

using Seconds = std::chrono::duration<double>;

// The average recent step of a session, from one request to the next.
class Pace {
public:
    void addStep(qint64 growth, Seconds pause, Seconds busy);

    bool known() const { return m_steps >= 2 && m_growth > 0; }
    double growth() const { return known() ? m_growth / m_steps : 0; } // in tokens
    Seconds pause() const { return m_pause / m_steps; }                // in which the server is free
    Seconds busy() const { return m_busy / m_steps; }

private:
    double m_steps = 0;
    double m_growth = 0;
    Seconds m_pause{};
    Seconds m_busy{};
};

// What a rewrite still needs of the server, in tokens.
struct Backlog {
    qint64 toWrite = 0;
    qint64 toWarm = 0;
    bool writesBesideTurns = false;
    bool writesInGaps = false; // a summary gives way to turns, and resumes
    bool warmsInGaps = true;   // the server has one GPU, and keeps the old prefix meanwhile
};

Seconds timeFor(qint64 tokens, double speed);

// A wait between two steps that goes unnoticed: as long as a short paragraph takes to arrive, and at most 3 s.
Seconds sliceFor(const Speeds &speeds);

// False in an unattended run, where the server is hardly ever free.
bool pausesHelp(const Pace &pace, const Speeds &speeds);

// How far the context will grow while `backlog` is worked off.
qint64 growthDuring(const Backlog &backlog, const Pace &pace, const Speeds &speeds);

// The time to take before the next request, so that `backlog` is done when the context has grown by `tokensLeft`.
// None if the pauses will do, and more if the window is `nearlyFull`.
Seconds timeToTake(const Backlog &backlog, qint64 tokensLeft, bool nearlyFull, const Pace &pace, const Speeds &speeds);

} // namespace coppice
