#pragma once

#include "checkpoints/restore.h"
#include "checkpoints/route.h"

namespace coppice {

// Changes nothing in the folder. The versions on both sides are in the store afterwards.
Result<QList<RestoredFile>> planRestore(const Route &route, const QByteArray &folder, const CheckpointStore &store);
// Fails if that would lose an edit made since.
Result<QList<FileChange>> planUndo(const QList<FileChange> &made, const QByteArray &folder,
                                   const CheckpointStore &store);
// A file that cannot be written does not hold up the others.
Result<void> writeChanges(QList<FileChange> changes, const QByteArray &folder, const CheckpointStore &store);

} // namespace coppice
