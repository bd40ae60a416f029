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

    // The default prompt, named "system", then instructions and skills, as many as suit the model's window.
    QList<PromptSection> systemSections(const Model &model) const;
    // Every fact that holds now and that `head` does not say.
    // Cache effect: none. A changed file reaches the model as a note, and the head only at the next rewrite.
    QList<Note> notes(const Setup &head) const;
    // What was cut or left out, for the user. Each is told once.
    QStringList takeNewProblems(const Model &model);

private:
    struct Guidance {
        QList<PromptSection> sections;
        QStringList problems;
    };
    Guidance guidance(const Model &model) const;

    WorkFolder m_folder;
    const Settings &m_settings;
    QStringList m_told;
};

} // namespace coppice
