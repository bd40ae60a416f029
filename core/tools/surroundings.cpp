#include "tools/surroundings.h"

#include <QDate>

namespace coppice {

Surroundings::Surroundings(const QString &folder, const Home &home, const Settings &settings)
    : m_workspace(Workspace::of(folder, home)), m_settings(settings) {}

QList<PromptSection> Surroundings::systemSections() const {
    QList<PromptSection> sections{{u"system"_s, promptText(u"system.md"_s)}};
    if (!m_workspace.folder.isEmpty())
        sections += PromptSection{u"work"_s, promptText(u"work.md"_s)};
    return sections;
}

QList<Note> Surroundings::notes(const Setup & /*head*/) const {
    QList<Note> notes{{u"date"_s, "Today is " + QDate::currentDate().toString(Qt::ISODate).toUtf8() + '.'}};
    if (!m_workspace.folder.isEmpty())
        notes += Note{u"folder"_s, "The working folder is " + m_workspace.folder.toUtf8()};
    return notes;
}

} // namespace coppice
