#include "settings/router_prices.h"

#include <QJsonArray>
#include <QVariant>

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

// The list has dollars a token, as strings, and -1 for a price that varies.
std::optional<double> routerRate(const QJsonValue &listed) {
    bool isNumber = false;
    const double rate = std::round(listed.toVariant().toDouble(&isNumber) * 1e12) / 1e6;
    return isNumber && std::isfinite(rate) && rate >= 0 ? std::optional(rate) : std::nullopt;
}

// A tier lists only the rates that it changes.
Rates routerRates(const QJsonObject &pricing, const QJsonObject &tier) {
    const auto rate = [&](QStringView name, double otherwise) {
        const double listed = routerRate(tier.contains(name) ? tier[name] : pricing[name]).value_or(0);
        return listed > 0 ? listed : otherwise;
    };
    const double input = rate(u"prompt", 0);
    return {.input = input,
            .output = rate(u"completion", 0),
            .cacheRead = rate(u"input_cache_read", input),
            .cacheWrite = std::max(input, rate(u"input_cache_write", 0)),
            .cacheWriteLong = rate(u"input_cache_write_1h", 2 * input)};
}

} // namespace

std::optional<Prices> routerPrices(const QJsonObject &pricing) {
    if (!routerRate(pricing[u"prompt"]) || !routerRate(pricing[u"completion"]))
        return {};
    Prices prices{.rates = routerRates(pricing, {})};
    for (const QJsonValue special : pricing[u"overrides"].toArray()) {
        const QJsonObject tier = special.toObject();
        const bool dependsOnTime = tier.contains(u"utc_start") || tier.contains(u"utc_days");
        if (const qint64 above = tier[u"min_prompt_tokens"].toInteger(); above > 0 && !dependsOnTime)
            prices.tiers += PriceTier{above, routerRates(pricing, tier)};
    }
    std::ranges::sort(prices.tiers, {}, &PriceTier::above);
    return prices;
}

} // namespace coppice
