#pragma once

#include "store/checkpoints/checkpoint_store.h"

// Files as checkpoints see them: paths are bytes, and a symbolic link is a file that is never followed.
namespace coppice {

struct DiskFile {
    QByteArray bytes;
    quint32 mode = 0; // 0 where there is nothing, or a folder

    bool operator==(const DiskFile &) const = default;
};

Result<DiskFile> readDiskFile(const QByteArray &path, qint64 mostBytes);
// What lies behind a link to a folder does not count as being in `folder`.
Result<DiskFile> readFileIn(const QByteArray &folder, const QByteArray &path);
// In one step. With no mode it removes the file, and the folders that this leaves empty.
Result<void> writeFileIn(const QByteArray &folder, const QByteArray &path, const DiskFile &file);
// Removes what writeFileIn() left beside the file if it was killed.
void removeDraftIn(const QByteArray &folder, const QByteArray &path);

Result<FileVersion> keepFile(const CheckpointStore &store, const DiskFile &file);
Result<DiskFile> keptFile(const CheckpointStore &store, const FileVersion &version);

} // namespace coppice
