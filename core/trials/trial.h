#pragma once

#include "costs/totals.h"
#include "engine/engine.h"

// One scripted session with planted facts, to compare the ways of compacting on a real server.
namespace coppice {

struct Strategy {
    QString timing;  // a value of context.timing
    QString summary; // a value of context.summary

    QString name() const { return timing + u'-' + summary; }
};

// In an order that alternates blocking and background.
QList<Strategy> allStrategies();

struct TrialScript {
    Model model; // its window sets the size of the session
    std::chrono::milliseconds pause{};
    quint32 seed = 1;
};

struct TrialOutcome {
    // Time to a first token beyond what is usual at that size of prompt: the sum, and the most in one turn.
    qint64 waitMs = 0;
    qint64 worstWaitMs = 0;
    qint64 compactions = 0;
    qint64 fallbacks = 0; // compactions that another method wrote, since the chosen one failed
    qint64 factsPlanted = 0;
    qint64 factsKept = 0; // still in the prompt at the end
    Totals spent;

    TrialOutcome &operator+=(const TrialOutcome &other);
};

// About what one session uses, if nothing is cached.
Usage usageOfTrial(const Model &model);

// Runs an event loop until the session is over, then deletes the session; what it cost stays in the ledger.
// `overrides` are the settings that every strategy shares.
Result<TrialOutcome> runTrial(Engine &engine, const QStringList &overrides, const Strategy &strategy,
                              const TrialScript &script);

} // namespace coppice
