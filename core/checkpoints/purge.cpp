#include "checkpoints/purge.h"

#include "checkpoints/copies.h"
#include "checkpoints/lineage.h"
#include "store/checkpoints/checkpoint_store.h"
#include "store/files.h"

#include <QDir>

namespace coppice {
namespace {

// In its own session, be it in the trash, or else in a fork.
Result<bool> hasItsEntry(const Checkpoint &checkpoint, const QList<Lineage> &sessions, const Store &store) {
    Result<bool> held = store.trash().holds(checkpoint.session, checkpoint.entry);
    for (const Lineage &lineage : sessions)
        if (held == false && checkpoint.entry <= lineage.value(checkpoint.session))
            held = store.trash().holds(lineage.lastKey(), checkpoint.entry);
    return held;
}

// Returns whether anything in the store is still of use.
Result<bool> purgeFolder(const QString &file, const CheckpointStore &folder, const QList<Lineage> &sessions,
                         const Store &store) {
    auto checkpoints = folder.checkpoints(0);
    if (!checkpoints)
        return failure(checkpoints.error());
    checkpoints->removeIf([](const Checkpoint &checkpoint) { return checkpoint.entry == noEntry; });
    QList<qint64> doomed;
    QSet<SessionId> families;
    for (const Checkpoint &checkpoint : *checkpoints) {
        // A restore holds files of the branches on both of its sides.
        const Result<bool> kept = checkpoint.restored && families.contains(checkpoint.family)
                                      ? false
                                      : hasItsEntry(checkpoint, sessions, store);
        if (!kept)
            return kept;
        if (!*kept) {
            doomed += checkpoint.id;
            families += checkpoint.family;
        }
    }
    if (sessions.isEmpty() && doomed.size() == checkpoints->size())
        return false;
    const auto purged = doomed.isEmpty()
                            ? Result<void>()
                            : claimCopies(file).and_then([&](const CopiesLock &) { return folder.purge(doomed); });
    // In any case, since the last purge may have been killed just here.
    return purged.and_then([&] { return folder.flush(); }).map([] { return true; });
}

} // namespace

Result<void> purgeCheckpoints(const Home &home, const Store &store) {
    const QFileInfoList files = QDir(checkpointsFolder(home)).entryInfoList({u"*.db"_s}, QDir::Files);
    const auto sessions = files.isEmpty() ? QList<SessionInfo>() : store.sessions().list();
    if (!sessions)
        return failure(sessions.error());
    QHash<QString, QList<Lineage>> byFile;
    for (const SessionInfo &session : *sessions)
        byFile[QFileInfo(checkpointsFile(home, session.folder)).fileName()] += lineageOf(store, session);

    Result<void> outcome;
    for (const QFileInfo &file : files) {
        const Result<bool> used = CheckpointStore::open(file.filePath()).and_then([&](const CheckpointStore &folder) {
            return purgeFolder(file.filePath(), folder, byFile.value(file.fileName()), store);
        });
        if (!used)
            outcome = failure(used.error());
        else if (!*used)
            for (const QString &part : QStringList{file.filePath() + u".lock"_s} + filesOfDatabase(file.filePath()))
                QFile::remove(part);
    }
    return outcome;
}

} // namespace coppice
