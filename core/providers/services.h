#pragma once

#include "session/setup.h"
#include "settings/service_table.h"

// What the table of services says of a model's server.
namespace coppice {

// It costs time and no money.
bool runsLocally(const Model &model);

// How it caches, before any reply has told.
CacheTraits knownCacheTraits(const Setup &setup);

// `sentence` with the server's name, such as "Anthropic" or "llama.cpp at 127.0.0.1:8080", for its first %1.
QString aboutServer(QString sentence, const Model &model);

} // namespace coppice
