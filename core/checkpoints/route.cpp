#include "checkpoints/route.h"

namespace coppice {

void Route::add(const FileChange &change) {
    QList<FileChange> &changes = m_changes[change.path];
    if (!changes.isEmpty() && changes.last().after == change.before)
        changes.last().after = change.after;
    else
        changes += change;
    if (changes.last().before == changes.last().after)
        changes.removeLast();
    if (changes.isEmpty())
        m_changes.remove(change.path);
}

QList<FileChange> Route::overall() const {
    QList<FileChange> overall;
    for (const QList<FileChange> &changes : m_changes)
        if (changes.first().before != changes.last().after)
            overall += FileChange{changes.first().path, changes.first().before, changes.last().after};
    return overall;
}

} // namespace coppice
