#pragma once

#include "settings/key_readers.h"
#include "settings/settings.h"

namespace coppice {

// Reads the keys of the settings file, "projects" aside, into `settings`.
keys::Reader settingsReader(Settings &settings);

// Two values that cannot both hold, if there are any.
std::optional<keys::Problem> contradictionIn(const Settings &settings);

} // namespace coppice
