#pragma once

#include "compaction/summariser.h"

namespace coppice {

// Chooses the way to summarise that is tried first, and stops asking a model whose summaries are always refused.
class MethodChoice {
public:
    Compaction::Method first(const Context &context, const Circumstances &now, const std::optional<Utf8> &demand) const;
    void learnFrom(const Summary &summary);

private:
    int m_refusedInARow = 0;
};

// Whether `summary` is excerpts only because the model's summaries failed.
bool fellThrough(const Summary &summary);

// Whether a turn would fail just as the summary did. Excerpts would then lose detail for nothing.
bool failsTurnsToo(const Error &setback, const ContextSettings &settings);

} // namespace coppice
