#pragma once

#include "store/checkpoints/checkpoint_store.h"

#include <QMap>

namespace coppice {

// By path, the changes that lead from one checkpoint to another, in order. Where one does not end as the next begins,
// the file was edited by hand in between.
class Route {
public:
    void add(const FileChange &change);
    void addReversed(const FileChange &change) { add({change.path, change.after, change.before}); }

    const QMap<QByteArray, QList<FileChange>> &changes() const { return m_changes; }
    // Each file that ends other than it began.
    QList<FileChange> overall() const;

private:
    QMap<QByteArray, QList<FileChange>> m_changes;
};

} // namespace coppice
