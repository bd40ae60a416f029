#pragma once

#include "store/checkpoints/checkpoint_store.h"

#include <stop_token>

namespace coppice {

struct ScanLimits {
    qint64 fileBytes = qint64{8} << 20; // a larger file is left out
    qint64 files = 200'000;
    qint64 totalBytes = qint64{1} << 30;
};

struct ScannedFolder {
    QByteArray path;
    QByteArrayList leftOut; // Coppice's own folders, which may lie inside
    ScanLimits limits;
};

// Lists the folder as it is now, and keeps a copy of each file that is not as the store last saw it.
Result<Listings> scanFolder(const ScannedFolder &folder, const CheckpointStore &store,
                            const std::stop_token &stop = {});

} // namespace coppice
