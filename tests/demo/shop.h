#pragma once

#include "base/result.h"
#include "base/text.h"

// The made-up project of the demo: a web shop whose checkout has become slow.
namespace coppice::demo {

constexpr int shopHosts = 24;

// Writes logs/access.log, logs/web-N.log for each host, and pool.conf.
Result<void> writeShop(const QString &folder);

// What the shop's monitoring said on a day after the trouble began, counted from 1.
Utf8 alertsOfDay(int day);

} // namespace coppice::demo
