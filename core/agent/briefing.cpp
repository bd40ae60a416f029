#include "agent/briefing.h"

#include <QUuid>

namespace coppice {
namespace {

constexpr QStringView ownPromptSection = u"own prompt";

Result<void> appendIfChanged(Journal &journal, const Setup &setup) {
    if (setup == journal.context().setup())
        return {};
    return journal.append(setup).map([](const EntryPtr &) {});
}

} // namespace

Setup Briefing::firstSetup(const Model &model, const Generation &generation, const Utf8 &systemPrompt) const {
    Setup setup{.model = model, .generation = generation, .cacheKey = QUuid::createUuid().toString(QUuid::Id128)};
    if (!systemPrompt.isEmpty())
        setup.system = {{ownPromptSection.toString(), systemPrompt}};
    return headFor(setup).setup;
}

Head Briefing::headFor(const Setup &present) const {
    Setup setup = present;
    setup.system = m_surroundings.systemSections(present.model);
    if (present.system.value(0).name == ownPromptSection)
        setup.system.first() = present.system.first();
    setup.tools = present.model.callsTools ? m_toolbox.specs() : QList<ToolSpec>();
    return {setup, m_surroundings.notes(setup)};
}

Result<void> Briefing::update(Journal &journal) const {
    const Context &context = journal.context();
    const bool nothingIsCached = context.lastReply() == noEntry && !context.compaction();
    if (const auto refreshed = nothingIsCached ? refreshSetup(journal) : Result<void>(); !refreshed)
        return refreshed;

    QMap<QString, Utf8> unclaimed = context.notes();
    QList<Note> changes;
    for (const Note &note : m_surroundings.notes(context.setup()))
        if (unclaimed.take(note.topic) != note.text)
            changes += note;
    for (const QString &topic : unclaimed.keys())
        changes += Note{topic};
    for (const Note &note : std::as_const(changes))
        if (const auto appended = journal.append(note); !appended)
            return failure(appended.error());
    return {};
}

Result<void> Briefing::refreshSetup(Journal &journal) const {
    return appendIfChanged(journal, headFor(journal.context().setup()).setup);
}

Result<void> Briefing::switchModel(Journal &journal, const Model &model, const Generation &generation) const {
    Setup setup = journal.context().setup();
    // An imported setup is another program's, and only says what that one did.
    if (setup.model.baseUrl.isEmpty())
        return appendIfChanged(journal, firstSetup(model, generation, {}));
    const bool toolsChange = model.callsTools != setup.model.callsTools;
    setup.model = model;
    setup.generation = generation;
    return appendIfChanged(journal, toolsChange ? headFor(setup).setup : setup);
}

} // namespace coppice
