#pragma once

#include <QString>

#include <optional>

namespace coppice {

// The keys below "context".
struct ContextSettings {
    enum class Timing : quint8 {
        Background, // prepared aside, and applied as soon as it is warm
        Late,       // prepared aside, and held until only the headroom is left
        Blocking,   // made when only the headroom is left, while the turn waits
    };
    enum class Summary : quint8 { Automatic, Replay, Serialised, Extractive };

    int thresholdPercent = 70;             // 30 to 95
    std::optional<qint64> thresholdTokens; // in place of the percentage
    std::optional<qint64> keptTokens;      // by default 16,000, scaled down for a window under 128k
    Timing timing = Timing::Background;
    Summary summary = Summary::Automatic;
    QString summaryModel; // a cheaper model of the same server, for serialised summaries
    bool prune = true;
    bool keepAlive = true;
    bool compactTool = false; // lets the model ask for a compaction

    // These override what is known or observed of a server's cache.
    std::optional<bool> reusesPrefixes;
    std::optional<bool> overlapsRequests;
    std::optional<bool> keepsTwoPrefixes;
    std::optional<bool> sharesCompute;

    bool operator==(const ContextSettings &) const = default;
};

} // namespace coppice
