#pragma once

#include "engine/engine.h"

namespace coppice {

// The most that probe() uses.
Usage usageOfProbe(const Model &model);

// Measures how the model's server caches, books the requests, and stores the profile. It runs an event loop until then.
Result<void> probe(Engine &engine, const Model &model);

} // namespace coppice
