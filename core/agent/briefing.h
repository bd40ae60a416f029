#pragma once

#include "compaction/preparation.h"
#include "tools/surroundings.h"
#include "tools/toolbox.h"

namespace coppice {

// Tells the model of its surroundings without breaking its cache: what changes is appended as a note, and reaches the
// head of the prompt only when that is rewritten anyway.
class Briefing {
public:
    // Both must outlive it.
    Briefing(Surroundings &surroundings, const Toolbox &toolbox) : m_surroundings(surroundings), m_toolbox(toolbox) {}

    // A new tree's setup. A `systemPrompt` takes the place of the default one, for good.
    Setup firstSetup(const Model &model, const Generation &generation, const Utf8 &systemPrompt) const;
    Head headFor(const Setup &present) const;

    // Appends what the model should know before the user's next message.
    Result<void> update(Journal &journal) const;
    Result<void> refreshSetup(Journal &journal) const;
    Result<void> switchModel(Journal &journal, const Model &model, const Generation &generation) const;

private:
    Surroundings &m_surroundings;
    const Toolbox &m_toolbox;
};

} // namespace coppice
