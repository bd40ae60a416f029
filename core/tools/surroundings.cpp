#include "tools/surroundings.h"

#include <QDate>

namespace coppice {

Surroundings::Surroundings(const QString &folder, const Home &home, const Settings &settings)
    : m_folder(WorkFolder::of(folder, home)), m_settings(settings) {}

QList<PromptSection> Surroundings::systemSections() const {
    QList<PromptSection> sections{{u"system"_s, promptText(u"system.md"_s)}};
    if (!m_folder.path.isEmpty())
        sections += PromptSection{u"work"_s, promptText(u"work.md"_s)};
    return sections;
}

QList<Note> Surroundings::notes(const Setup & /*head*/) const {
    QList<Note> notes{{u"date"_s, "Today is " + QDate::currentDate().toString(Qt::ISODate).toUtf8() + '.'}};
    if (!m_folder.path.isEmpty())
        notes += Note{u"folder"_s, "The working folder is " + m_folder.path.toUtf8()};
    return notes;
}

} // namespace coppice
