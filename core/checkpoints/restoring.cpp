#include "checkpoints/restoring.h"

#include "checkpoints/disk.h"
#include "tools/files/diff.h"

#include <QFile>
#include <QMutex>
#include <QThreadPool>
#include <QtConcurrentMap>

#include <sys/stat.h>

namespace coppice {
namespace {

template <typename T>
std::optional<T> whicheverChanged(const T &base, const T &ours, const T &theirs) {
    if (ours == base || ours == theirs)
        return theirs;
    return theirs == base ? std::optional(ours) : std::nullopt;
}

bool isMergeable(const DiskFile &file) {
    return S_ISREG(file.mode) && !file.bytes.contains('\0');
}

// `file` with the change made to it, or nothing if the two conflict.
Result<std::optional<FileVersion>> carried(const FileVersion &file, const FileChange &change,
                                           const CheckpointStore &store) {
    if (const auto whole = whicheverChanged(change.before, file, change.after))
        return whole;
    if (!S_ISREG(file.mode) || !S_ISREG(change.before.mode) || !S_ISREG(change.after.mode))
        return std::nullopt;
    const quint32 mode = whicheverChanged(change.before.mode, file.mode, change.after.mode).value_or(file.mode);
    if (const auto content = whicheverChanged(change.before.content, file.content, change.after.content))
        return FileVersion{*content, mode};

    QList<DiskFile> sides;
    for (const FileVersion &version : {change.before, file, change.after}) {
        const Result<DiskFile> side = keptFile(store, version);
        if (!side)
            return failure(side.error());
        sides += *side;
    }
    const auto merged = std::ranges::all_of(sides, isMergeable)
                            ? mergedLines(sides[0].bytes, sides[1].bytes, sides[2].bytes)
                            : std::nullopt;
    if (!merged)
        return std::nullopt;
    return keepFile(store, {*merged, mode});
}

Result<RestoredFile> planFile(const FileVersion &onDisk, const QList<FileChange> &changes,
                              const CheckpointStore &store) {
    const FileChange exact{changes.last().path, onDisk, changes.last().after};
    FileVersion file = onDisk;
    for (const FileChange &change : changes) {
        const auto next = carried(file, change, store);
        if (!next)
            return failure(next.error());
        if (!*next)
            return RestoredFile{exact, RestoredFile::HandEdit::Conflict};
        file = **next;
    }
    return file == exact.after ? RestoredFile{exact}
                               : RestoredFile{{exact.path, onDisk, file}, RestoredFile::HandEdit::Kept};
}

// Replacing a file mostly waits for the disk, so many at once take hardly longer than one.
Result<void> writeSideBySide(const QList<FileChange> &changes, const QByteArray &folder, const CheckpointStore &store) {
    constexpr int mostAtOnce = 16;
    QThreadPool writers;
    writers.setMaxThreadCount(mostAtOnce);
    QMutex storeInUse;
    const auto write = [&](const FileChange &change) {
        QMutexLocker lock(&storeInUse);
        const Result<DiskFile> kept = keptFile(store, change.after);
        lock.unlock();
        return kept.and_then([&](const DiskFile &file) { return writeFileIn(folder, change.path, file); });
    };
    for (const Result<void> &written : QtConcurrent::blockingMapped<QList<Result<void>>>(&writers, changes, write))
        if (!written)
            return written;
    return {};
}

} // namespace

Result<QList<RestoredFile>> planRestore(const Route &route, const QByteArray &folder, const CheckpointStore &store) {
    QList<RestoredFile> files;
    for (const QList<FileChange> &changes : route.changes()) {
        const Result<DiskFile> file = readFileIn(folder, changes.first().path);
        if (!file) {
            files += RestoredFile{{changes.first().path, changes.first().before, changes.last().after},
                                  RestoredFile::HandEdit::Uncopied};
            continue;
        }
        const auto planned = keepFile(store, *file).and_then([&](const FileVersion &onDisk) {
            return planFile(onDisk, changes, store);
        });
        if (!planned)
            return failure(planned.error());
        if (planned->change.before != planned->change.after)
            files += *planned;
    }
    return files;
}

Result<QList<FileChange>> planUndo(const QList<FileChange> &made, const QByteArray &folder,
                                   const CheckpointStore &store) {
    Route back;
    for (const FileChange &change : made)
        back.addReversed(change);
    return planRestore(back, folder, store).and_then([](const QList<RestoredFile> &files) -> Result<QList<FileChange>> {
        QList<FileChange> changes;
        for (const RestoredFile &file : files) {
            if (file.stays())
                return failure(ErrorCode::BadInput,
                               u"Nothing was undone, since that would lose a later edit of %1. "
                               u"Take that edit back first."_s.arg(QFile::decodeName(file.change.path)));
            changes += file.change;
        }
        return changes;
    });
}

Result<void> writeChanges(QList<FileChange> changes, const QByteArray &folder, const CheckpointStore &store) {
    // Removals come first, since a file may take the place of a folder, or a folder that of a file.
    const auto others =
        std::ranges::partition(changes, [](const FileChange &change) { return !change.after.exists(); });
    const Result<void> removed = writeSideBySide({changes.begin(), others.begin()}, folder, store);
    const Result<void> written = writeSideBySide({others.begin(), others.end()}, folder, store);
    return removed ? written : removed;
}

} // namespace coppice
