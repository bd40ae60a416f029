#pragma once

#include <QList>

#include <optional>

namespace coppice {

// Dollars a million tokens. A write rate replaces the input rate; it is no surcharge.
struct Rates {
    double input = 0;
    double output = 0;
    double cacheRead = 0;
    double cacheWrite = 0;
    double cacheWriteLong = 0;

    bool operator==(const Rates &) const = default;
};

// Prices the whole of a request whose prompt has more than `above` tokens.
struct PriceTier {
    qint64 above = 0;
    Rates rates;

    bool operator==(const PriceTier &) const = default;
};

// Outside the peak hours, which are UTC from Monday to Friday, every rate is multiplied by `factor`.
struct OffPeak {
    double factor = 1;
    QList<int> peakHours;

    bool operator==(const OffPeak &) const = default;
};

struct Prices {
    Rates rates;
    QList<PriceTier> tiers; // by rising size
    std::optional<OffPeak> offPeak;

    bool operator==(const Prices &) const = default;
};

} // namespace coppice
