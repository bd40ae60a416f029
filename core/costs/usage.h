#pragma once

#include <QtGlobal>

#include <optional>

namespace coppice {

enum class Purpose : quint8 { Turn, Summary, WarmUp, KeepAlive, Probe };

// Disjoint counts of tokens.
struct Usage {
    qint64 uncachedInput = 0;
    qint64 cacheRead = 0;
    qint64 cacheWrite = 0;
    qint64 cacheWriteLong = 0; // with the long lifetime; not part of cacheWrite
    qint64 output = 0;
    bool cacheReported = false; // if not, cacheRead is unknown, not zero
    std::optional<double> reportedDollars;

    qint64 prompt() const { return uncachedInput + cacheRead + cacheWrite + cacheWriteLong; }

    bool operator==(const Usage &) const = default;
};

} // namespace coppice
