#pragma once

#include "session/entry.h"
#include "settings/settings.h"
#include "tools/work_folder.h"

namespace coppice {

// What the model is told about the world outside the conversation. Each call looks afresh.
class Surroundings {
public:
    // `folder` is empty for a plain chat. `settings` must outlive this.
    Surroundings(const QString &folder, const Home &home, const Settings &settings);

    // The default prompt, named "system", then instructions and skills.
    QList<PromptSection> systemSections() const;
    // Every fact that holds now and that `head` does not say.
    QList<Note> notes(const Setup &head) const;

private:
    WorkFolder m_folder;
    const Settings &m_settings;
};

} // namespace coppice
