#pragma once

#include "costs/money.h"
#include "costs/usage.h"
#include "settings/prices.h"

#include <functional>

namespace coppice {

// The user's prices, else the catalogue's; nothing for a model that neither knows.
using PriceLookup = std::function<std::optional<Prices>(const QString &service, const QString &model)>;

// The rates of one request, by its size and its time in milliseconds since 1970, UTC.
Rates ratesAt(const Prices &prices, qint64 promptTokens, qint64 time);

Money priceOf(qint64 tokens, double dollarsPerMillion);
Money priceOf(const Usage &usage, const Rates &rates);

} // namespace coppice
