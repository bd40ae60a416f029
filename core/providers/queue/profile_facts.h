#pragma once

#include "providers/queue/cache_profile.h"

namespace coppice {

struct ProfileFact {
    QString label;
    QString value;
    QString evidence;
};

// How a server is taken to cache, and why, in plain words.
QList<ProfileFact> factsOf(const CacheProfile &profile, const Setup &setup, const ContextSettings &settings);

} // namespace coppice
