#include "context/budget.h"

namespace coppice {

Budget Budget::of(const Model &model, const ContextSettings &settings) {
    const qint64 window = model.contextWindow;
    const auto scaled = [window](qint64 size) {
        constexpr qint64 fullWindow = 128'000;
        return size * std::min(window, fullWindow) / fullWindow;
    };
    const qint64 reply = model.maxOutput > 0 ? model.maxOutput : window;
    const qint64 resultBytes = scaled(51'200);
    const qint64 headroom = std::min(window / 5, reply + resultBytes * 10 / 36);
    const qint64 limit = window - std::min({reply, window / 16, qint64{16'000}});
    const qint64 threshold =
        std::min(limit, settings.thresholdTokens.value_or(window * settings.thresholdPercent / 100));
    return {
        .window = window,
        .threshold = threshold,
        .deadline = std::clamp(window - headroom, threshold, limit),
        .limit = limit,
        .keptTail = std::min(settings.keptTokens.value_or(scaled(16'000)), threshold / 2),
        .resultBytes = resultBytes,
        .pruneAboveBytes = scaled(240'000),
        .pruneDownToBytes = scaled(80'000),
        .trimAboveBytes = std::max<qint64>(scaled(8192), 640),
        .summaryWords = std::clamp<qint64>(window / 32, 120, 1500),
        .summaryCap = scaled(16'000),
        .leastSummaryRoom = std::max(scaled(4000), std::min<qint64>(window / 14, 2400)),
        .mostAfterSummary = window * 60 / 100,
    };
}

qint64 Budget::roomAfter(qint64 promptTokens, qint64 unconfirmedTokens) const {
    constexpr qint64 templateTokens = 32;
    return window - promptTokens - std::min(unconfirmedTokens / 6, window / 12) - templateTokens;
}

bool Budget::hasRoomFor(const Context &context) const {
    return roomAfter(context.tokens(), context.unconfirmedTokens()) >= window - limit;
}

} // namespace coppice
