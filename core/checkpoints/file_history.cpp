#include "checkpoints/file_history.h"

#include "base/overloaded.h"
#include "checkpoints/file_diff.h"
#include "checkpoints/listing.h"

#include <QDir>

#include <ranges>

namespace coppice {
namespace {

QByteArray realBytesOf(const QString &folder) {
    return QFile::encodeName(QFileInfo(folder).canonicalFilePath());
}

} // namespace

FileHistory::FileHistory(const Home &home, const QString &folder, Lineage lineage, const ScanLimits &limits)
    : m_file(checkpointsFile(home, folder)),
      m_folder{QFile::encodeName(folder), {realBytesOf(home.dataFolder), realBytesOf(home.configFolder)}, limits},
      m_lineage(std::move(lineage)) {}

Result<void> FileHistory::open() {
    if (m_store)
        return {};
    return CheckpointStore::open(m_file).and_then([&](CheckpointStore &&store) -> Result<void> {
        // Deleting a session shortens the lineage of its forks, which stay in the family that they had.
        m_family = m_lineage.firstKey();
        for (const SessionId session : m_lineage.keys()) {
            const Result<SessionId> family = store.familyOf(session);
            if (!family)
                return failure(family.error());
            m_family = *family != 0 ? *family : m_family;
        }
        m_store = std::move(store);
        return {};
    });
}

Result<CopiesLock> FileHistory::openToWrite() {
    return open().and_then([&] { return shareCopies(m_file); });
}

Result<FileHistory::Before> FileHistory::noteFile(const QByteArray &path) const {
    return readFileIn(m_folder.path, path).map([&](const DiskFile &file) { return Before(OneFile{path, file}); });
}

Result<FileHistory::Before> FileHistory::noteFolder(const std::stop_token &stop) {
    if ((realBytesOf(QDir::homePath()) + '/').startsWith(m_folder.path + '/') || m_folder.path == "/")
        return failure(ErrorCode::BadInput, u"The folder is your whole home folder, which is not copied."_s);
    return openToWrite().and_then([&](const CopiesLock &lock) {
        return scanFolder(m_folder, *m_store, stop).map([&](const Listings &listings) {
            return Before(WholeFolder{listings, lock});
        });
    });
}

Result<QList<FileChange>> FileHistory::changesSince(const Before &before) const {
    return match(
        before,
        [&](const WholeFolder &whole) {
            return scanFolder(m_folder, *m_store).map([&](const Listings &now) {
                return changesBetween(whole.listings, now);
            });
        },
        [&](const OneFile &one) {
            return readFileIn(m_folder.path, one.path).and_then([&](const DiskFile &file) -> Result<QList<FileChange>> {
                if (file == one.file)
                    return {};
                const Result<FileVersion> old = keepFile(*m_store, one.file);
                const Result<FileVersion> now = keepFile(*m_store, file);
                if (!old || !now)
                    return failure(old ? now.error() : old.error());
                return QList<FileChange>{{one.path, *old, *now}};
            });
        });
}

Result<void> FileHistory::record(const Before &before, EntryId entry) {
    const auto lock = openToWrite();
    const auto changes = lock.and_then([&](const CopiesLock &) { return changesSince(before); });
    if (!changes)
        return failure(changes.error());
    if (changes->isEmpty())
        return {};
    return m_store->add({.family = m_family, .session = m_lineage.lastKey(), .entry = entry}, *changes).map([](qint64) {
    });
}

Result<QList<Checkpoint>> FileHistory::checkpoints() {
    if (!m_store && !QFile::exists(m_file))
        return {};
    return open().and_then([&] { return m_store->checkpoints(m_family); });
}

qint64 FileHistory::checkpointAt(const QList<Checkpoint> &checkpoints, const Tree &tree, EntryId entry) const {
    QHash<EntryId, qint64> byEntry;
    for (const Checkpoint &checkpoint : checkpoints)
        if (!checkpoint.restored && checkpoint.entry <= m_lineage.value(checkpoint.session))
            byEntry[checkpoint.entry] = checkpoint.id;
    for (const Node *node = tree.find(entry); node; node = tree.find(node->parent))
        if (byEntry.contains(node->id))
            return byEntry[node->id];
    return 0;
}

// Back to where the two meet, then forwards. A parent's id is below its child's.
Result<Route> FileHistory::route(const QList<Checkpoint> &checkpoints, qint64 from, qint64 to, Route start) const {
    QList<qint64> back;
    QList<qint64> forwards;
    for (const Checkpoint &checkpoint : checkpoints | std::views::reverse) {
        if (from != to && checkpoint.id == from)
            back += std::exchange(from, checkpoint.parent);
        else if (from != to && checkpoint.id == to)
            forwards.prepend(std::exchange(to, checkpoint.parent));
    }
    Route route = std::move(start);
    const QList<qint64> steps = back + forwards;
    for (qsizetype step = 0; step < steps.size(); ++step) {
        const auto changes = m_store->changesOf(steps[step]);
        if (!changes)
            return failure(changes.error());
        for (const FileChange &change : *changes)
            step < back.size() ? route.addReversed(change) : route.add(change);
    }
    return route;
}

// What a restore that was cut short has yet to write.
Result<Route> FileHistory::restOf(const Checkpoint &restore) const {
    if (!restore.unfinished)
        return {};
    return m_store->changesOf(restore.id).map([&](const QList<FileChange> &changes) {
        Route rest;
        for (const FileChange &change : changes)
            if (readFileIn(m_folder.path, change.path) != keptFile(*m_store, change.after))
                rest.add(change);
        return rest;
    });
}

Result<QList<FileChange>> FileHistory::changes(const Tree &tree, EntryId from, EntryId to) {
    return checkpoints().and_then([&](const QList<Checkpoint> &all) {
        return route(all, checkpointAt(all, tree, from), checkpointAt(all, tree, to)).map(&Route::overall);
    });
}

Result<Utf8> FileHistory::diffOf(const FileChange &change) {
    return open().and_then([&] { return keptFile(*m_store, change.before); }).and_then([&](const DiskFile &before) {
        return keptFile(*m_store, change.after).map([&](const DiskFile &after) {
            return diffOfFiles(shownPath(change.path), before, after);
        });
    });
}

Result<QList<RestoredFile>> FileHistory::preview(const Tree &tree, EntryId entry) {
    return checkpoints().and_then([&](const QList<Checkpoint> &all) -> Result<QList<RestoredFile>> {
        if (all.isEmpty())
            return {};
        return restOf(all.last())
            .and_then([&](const Route &rest) {
                return route(all, all.last().outcome(), checkpointAt(all, tree, entry), rest);
            })
            .and_then([&](const Route &way) { return planRestore(way, m_folder.path, *m_store); });
    });
}

Result<void> FileHistory::removeDraftsOf(const Checkpoint &restore) const {
    if (!restore.unfinished)
        return {};
    return m_store->changesOf(restore.id).map([&](const QList<FileChange> &changes) {
        for (const FileChange &change : changes)
            removeDraftIn(m_folder.path, change.path);
    });
}

Result<Restored> FileHistory::restore(const Tree &tree, EntryId entry, EntryId leaf,
                                      const QList<FileChange> &overwrite) {
    const auto all = checkpoints();
    if (all && all->isEmpty())
        return Restored{entry};
    const auto lock = all.and_then([&](const auto &) { return openToWrite(); });
    const auto files = lock.and_then([&](const CopiesLock &) { return removeDraftsOf(all->last()); }).and_then([&] {
        return preview(tree, entry);
    });
    if (!files)
        return failure(files.error());
    QList<FileChange> changes;
    for (const RestoredFile &file : *files)
        if (!file.stays() || (file.handEdit == RestoredFile::HandEdit::Conflict && overwrite.contains(file.change)))
            changes += file.change;

    // The record comes first, so that a restore that is cut short can be finished or undone.
    const auto id = m_store->add({.family = m_family,
                                  .session = m_lineage.lastKey(),
                                  .entry = leaf,
                                  .restored = checkpointAt(*all, tree, entry),
                                  .unfinished = true},
                                 changes);
    return id.and_then([&](qint64) { return m_store->flush(); })
        .and_then([&] { return writeChanges(changes, m_folder.path, *m_store); })
        .and_then([&] { return m_store->setUnfinished(*id, false); })
        .map([&] { return Restored{entry, changes.size(), files->size() - changes.size()}; });
}

Result<LastRestore> FileHistory::lastRestore() {
    return checkpoints().map([&](const QList<Checkpoint> &all) {
        const Checkpoint last = all.value(all.size() - 1);
        if (!last.restored || last.session != m_lineage.lastKey() || last.entry == noEntry)
            return LastRestore::None;
        return last.unfinished ? LastRestore::CutShort : LastRestore::Finished;
    });
}

Result<Restored> FileHistory::undo() {
    const auto lock = lastRestore().and_then([&](LastRestore last) -> Result<CopiesLock> {
        if (last == LastRestore::None)
            return failure(ErrorCode::NotFound, u"There is no restore to undo, or a later step has changed files."_s);
        return openToWrite();
    });
    const auto last = lock.and_then([&](const CopiesLock &) { return m_store->newest(m_family); });
    const auto changes =
        last.and_then([&](const Checkpoint &restore) { return m_store->changesOf(restore.id); })
            .and_then([&](const QList<FileChange> &made) { return planUndo(made, m_folder.path, *m_store); });
    if (!changes)
        return failure(changes.error());
    return removeDraftsOf(*last)
        .and_then([&] { return m_store->setUnfinished(last->id, true); })
        .and_then([&] { return writeChanges(*changes, m_folder.path, *m_store); })
        .and_then([&] { return m_store->remove(last->id); })
        .map([&] { return Restored{.entry = last->entry, .files = changes->size(), .undone = true}; });
}

} // namespace coppice
