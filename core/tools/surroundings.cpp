#include "tools/surroundings.h"

#include "tools/instructions/instruction_files.h"
#include "tools/instructions/skills.h"

#include <QDate>

namespace coppice {
namespace {

constexpr QLatin1StringView instructionsPrefix("instructions: ");
constexpr QLatin1StringView skillsSection("skills");

bool isGuidance(const PromptSection &section) {
    return section.name.startsWith(instructionsPrefix) || section.name == skillsSection;
}

// The model reads a topic when its note is withdrawn.
QString changeTo(const PromptSection &section) {
    return u"the change to the "_s + section.name;
}

PromptSection sectionOf(const InstructionFile &file) {
    const Utf8 text = Utf8(file.text).replace("</instructions", "<\\/instructions");
    return {instructionsPrefix + file.path,
            "<instructions file=\"" + file.path.toHtmlEscaped().toUtf8() + "\">\n" + text + "\n</instructions>"};
}

} // namespace

Surroundings::Surroundings(const QString &folder, const Home &home, const Settings &settings)
    : m_folder(WorkFolder::of(folder, home)), m_settings(settings) {}

Surroundings::Guidance Surroundings::guidance(const Model &model) const {
    // At about four bytes a token, instructions get a fifth of the window at most, and skills a tenth.
    const qint64 fifth = model.contextWindow > 0 ? model.contextWindow * 4 / 5 : m_settings.tools.instructionBytes;
    const qint64 budget = std::min(m_settings.tools.instructionBytes, fifth);
    const InstructionFiles files = InstructionFiles::of(m_folder, budget);
    Guidance guidance{.problems = files.problems};
    for (const InstructionFile &file : files.found)
        guidance.sections += sectionOf(file);
    if (m_folder.path.isEmpty() || !model.callsTools)
        return guidance;

    const Skills skills = Skills::of(m_folder);
    guidance.problems += skills.problems;
    Utf8 lines;
    for (const Skill &skill : skills.found) {
        const Utf8 line = u"\n- %1 (%2): %3"_s.arg(skill.name, skill.file, skill.description).toUtf8();
        if (lines.size() + line.size() <= budget / 2)
            lines += line;
        else
            guidance.problems += u"The skill %1 was left out: the list of skills may take %2 bytes."_s.arg(
                skill.name, QString::number(budget / 2));
    }
    if (!lines.isEmpty())
        guidance.sections += PromptSection{skillsSection, promptText(u"skills.md"_s) + lines};
    return guidance;
}

QList<PromptSection> Surroundings::systemSections(const Model &model) const {
    QList<PromptSection> sections{{u"system"_s, promptText(u"system.md"_s)}};
    if (!m_folder.path.isEmpty() && model.callsTools)
        sections += PromptSection{u"work"_s, promptText(u"work.md"_s)};
    const QList<PromptSection> guiding = guidance(model).sections;
    if (!guiding.isEmpty())
        sections += PromptSection{u"precedence"_s, promptText(u"instructions.md"_s)};
    return sections + guiding;
}

QList<Note> Surroundings::notes(const Setup &head) const {
    QList<Note> notes{{u"date"_s, "Today is " + QDate::currentDate().toString(Qt::ISODate).toUtf8() + '.'}};
    if (!m_folder.path.isEmpty())
        notes += Note{u"folder"_s, "The working folder is " + m_folder.path.toUtf8()};
    const QList<PromptSection> current = guidance(head.model).sections;
    for (const PromptSection &section : current)
        if (!head.system.contains(section))
            notes += Note{changeTo(section),
                          "This replaces any earlier version, and ranks below the system prompt:\n" + section.text};
    for (const PromptSection &section : head.system)
        if (isGuidance(section) && std::ranges::find(current, section.name, &PromptSection::name) == current.end())
            notes += Note{changeTo(section), "No longer in force: the " + section.name.toUtf8()};
    return notes;
}

QStringList Surroundings::takeNewProblems(const Model &model) {
    QStringList problems = guidance(model).problems;
    problems.removeIf([this](const QString &problem) { return m_told.contains(problem); });
    m_told += problems;
    return problems;
}

} // namespace coppice
