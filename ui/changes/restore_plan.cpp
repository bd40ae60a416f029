#include "ui/changes/restore_plan.h"

#include "checkpoints/file_history.h"

namespace coppice {

void RestorePlan::receive(const event::Event &event) {
    ChangeList::receive(event);
    if (const auto *outcome = std::get_if<Restored>(&event))
        outcome->undone ? emit undone(outcome->words()) : emit restored(outcome->words());
}

void RestorePlan::decline() {
    m_declined = found();
    emit changed();
}

void RestorePlan::restore(bool overwriteConflicts) {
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
