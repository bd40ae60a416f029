#pragma once

#include "checkpoints/copies.h"
#include "checkpoints/disk.h"
#include "checkpoints/lineage.h"
#include "checkpoints/restoring.h"
#include "checkpoints/scan.h"

namespace coppice {

// What one session did to its folder, step by step. Every call blocks on the disk, so it belongs on a worker.
class FileHistory {
public:
    // What a call may change, as it was just before: one file, or the whole folder.
    struct OneFile {
        QByteArray path;
        DiskFile file;
    };
    struct WholeFolder {
        Listings listings;
        CopiesLock lock;
    };
    using Before = std::variant<OneFile, WholeFolder>;

    FileHistory(const Home &home, const QString &folder, Lineage lineage, const ScanLimits &limits = {});

    Result<Before> noteFile(const QByteArray &path) const;
    Result<Before> noteFolder(const std::stop_token &stop = {});
    // Leaves a checkpoint at `entry` if anything has changed since.
    Result<void> record(const Before &before, EntryId entry);

    // How the files at `to` differ from those at `from`.
    Result<QList<FileChange>> changes(const Tree &tree, EntryId from, EntryId to);
    Result<Utf8> diffOf(const FileChange &change);

    Result<QList<RestoredFile>> preview(const Tree &tree, EntryId entry);
    // Conflicts are left alone, but for those that `overwrite` holds just as they were previewed.
    Result<Restored> restore(const Tree &tree, EntryId entry, EntryId leaf, const QList<FileChange> &overwrite = {});
    Result<LastRestore> lastRestore();
    // Leads back to the leaf that the restore was given.
    Result<Restored> undo();

private:
    Result<void> open();
    Result<CopiesLock> openToWrite();
    // Merely looking makes no store.
    Result<QList<Checkpoint>> checkpoints();
    qint64 checkpointAt(const QList<Checkpoint> &checkpoints, const Tree &tree, EntryId entry) const;
    Result<Route> route(const QList<Checkpoint> &checkpoints, qint64 from, qint64 to, Route start = {}) const;
    Result<Route> restOf(const Checkpoint &restore) const;
    Result<QList<FileChange>> changesSince(const Before &before) const;
    Result<void> removeDraftsOf(const Checkpoint &restore) const;

    QString m_file;
    ScannedFolder m_folder;
    Lineage m_lineage;
    std::optional<CheckpointStore> m_store;
    SessionId m_family = 0;
};

} // namespace coppice
