#pragma once

#include "session/setup.h"
#include "settings/service_table.h"

// What the table of services says of a model's server.
namespace coppice {

// It costs time and no money.
bool runsLocally(const Model &model);

bool isOnThisComputer(const QString &baseUrl);
// The variable that holds the key unless the user names one. People take "openai" for any server of that format, so a
// hosted service's goes only to that service, or to a proxy on this computer.
QString usualKeyVariable(const Service &service, const QString &baseUrl);
// How it caches, before any reply has told.
CacheTraits knownCacheTraits(const Setup &setup);

// `sentence` with the server's name, such as "Anthropic" or "llama.cpp at 127.0.0.1:8080", for its first %1.
QString aboutServer(QString sentence, const Model &model);

} // namespace coppice
