#pragma once

#include "costs/ledger_row.h"

#include <array>

namespace coppice {

// The sum of any number of ledger rows.
struct Totals {
    qint64 requests = 0;
    qint64 unpricedRequests = 0;
    qint64 requestsWithoutRates = 0; // the unpriced, and those whose cost is only reported
    qint64 freeRequests = 0;
    qint64 uncachedInput = 0;
    qint64 cacheRead = 0;
    qint64 cacheWrite = 0;
    qint64 cacheWriteLong = 0; // not part of cacheWrite
    qint64 output = 0;
    qint64 observedPrompt = 0; // the prompt tokens of requests whose server said what it had cached
    qint64 observedRead = 0;
    qint64 milliseconds = 0;
    qint64 breaks = 0;
    qint64 breakTokens = 0;
    qint64 breakMs = 0;

    Money reported;
    Money computed;
    Money estimated;
    Money saved;
    Money breakCost;

    static Totals of(const LedgerRow &row);

    Money cost() const { return reported + computed + estimated; }
    qint64 prompt() const { return uncachedInput + cacheRead + cacheWrite + cacheWriteLong; }
    // Each leaves out the requests that lack a price or rates, and is nothing where that alone would make it zero.
    std::optional<Money> knownCost() const;
    std::optional<Money> knownSaving() const;
    std::optional<Money> knownBreakCost() const;
    // From 0 to 1; nothing if no server said.
    std::optional<double> hitRate() const;
    // "$0.84", "≈$0.84" with estimates in it, "$0.84 + unpriced", "unpriced", or the time that local models took.
    QString costText() const;

    Totals &operator+=(const Totals &other);
    bool operator==(const Totals &) const = default;

    static constexpr std::array counts{
        &Totals::requests,       &Totals::unpricedRequests, &Totals::requestsWithoutRates,
        &Totals::freeRequests,   &Totals::uncachedInput,    &Totals::cacheRead,
        &Totals::cacheWrite,     &Totals::cacheWriteLong,   &Totals::output,
        &Totals::observedPrompt, &Totals::observedRead,     &Totals::milliseconds,
        &Totals::breaks,         &Totals::breakTokens,      &Totals::breakMs};
    static constexpr std::array amounts{&Totals::reported, &Totals::computed, &Totals::estimated, &Totals::saved,
                                        &Totals::breakCost};
};

// "0.4 s", "12 s", "3 min 20 s" or "2 h 5 min".
QString durationText(qint64 milliseconds);
// "99.2 %"; a dash for nothing.
QString percentText(std::optional<double> share);

} // namespace coppice
