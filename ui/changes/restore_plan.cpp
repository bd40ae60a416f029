#include "ui/changes/restore_plan.h"

#include "checkpoints/file_history.h"

namespace coppice {

void RestorePlan::receive(const event::Event &event) {
    ChangeList::receive(event);
    const bool ended = std::holds_alternative<Restored>(event) || std::holds_alternative<event::Failed>(event);
    if (ended && std::exchange(m_restoring, false))
        emit changed();
    if (const auto *outcome = std::get_if<Restored>(&event))
        outcome->undone ? emit undone(outcome->words()) : emit restored(outcome->words());
}

void RestorePlan::decline() {
    m_declined = found();
    emit changed();
}

void RestorePlan::restore(bool overwriteConflicts) {
    m_restoring = true;
    emit changed();
    session()->perform(command::RestoreFiles{m_entry, overwriteConflicts ? conflictsIn(found()) : QList<FileChange>()});
}

ChangeList::Query RestorePlan::query() {
    return [this, entry = session()->viewed()](FileHistory &history, const Tree &tree) {
        return history.lastRestore().and_then([&](LastRestore last) {
            return history.preview(tree, entry).map([&](const QList<RestoredFile> &files) {
                return Found{files, [=, this] {
                                 m_entry = entry;
                                 m_lastRestore = last;
                             }};
            });
        });
    };
}

} // namespace coppice
