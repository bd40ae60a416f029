#pragma once

#include "session/setup.h"

namespace coppice {

// What a family of models asks for, whichever service carries it. It follows from the id alone, so that the bytes of
// a request depend on nothing but its path.
struct ModelQuirks {
    bool isClaude = false;
    bool thinks = true;
    bool thinksAdaptively = false; // on Messages; the others take a budget
    QString leastEffort = u"none"_s;
    bool takesSampling = true;
    bool takesCacheOptions = false; // OpenAI's prompt_cache_options
    bool takesRetention = false;    // OpenAI's prompt_cache_retention
};

ModelQuirks quirksOf(const Model &model);

// The "effort" that stands for the chosen thinking level; empty if nothing is to be said.
QString effortOf(const Setup &setup);

} // namespace coppice
