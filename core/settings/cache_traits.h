#pragma once

#include <QtGlobal>

#include <chrono>

namespace coppice {

// How a server reuses its work. The defaults are what an unknown server is taken for until its replies say otherwise.
struct CacheTraits {
    bool reusesPrefixes = true;
    bool overlapsRequests = true;
    bool keepsTwoPrefixes = true;
    // Background work takes compute from live turns, as on a single GPU.
    bool sharesCompute = true;
    // It continues a trailing assistant message.
    bool resumesReplies = true;
    // How long an unused prefix lives; zero if it stays until it is evicted, or nobody says.
    std::chrono::seconds lifetime{};

    bool operator==(const CacheTraits &) const = default;
};

} // namespace coppice
