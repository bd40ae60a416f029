#pragma once

#include "settings/prices.h"

#include <QJsonObject>

namespace coppice {

// From the `pricing` of a model in OpenRouter's list. Nothing if it varies from request to request.
std::optional<Prices> routerPrices(const QJsonObject &pricing);

} // namespace coppice
