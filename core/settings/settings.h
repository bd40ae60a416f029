#pragma once

#include "base/result.h"
#include "settings/context_settings.h"
#include "settings/home.h"

#include <QStringList>

namespace coppice {

enum class ApprovalMode : quint8 { Ask, Edits, All };

struct Settings {
    ContextSettings context;
    ApprovalMode approve = ApprovalMode::Ask;
};

// The settings file, then each KEY=VALUE of `overrides`, such as "context.thresholdPercent=50".
Result<Settings> loadSettings(const Home &home, const QStringList &overrides = {});

} // namespace coppice
