#pragma once

#include "store/database.h"
#include "store/entries.h"

namespace coppice {

QByteArray bytesOf(const Hash &hash);

// Returns the blob's id, which is an earlier one's if that holds the same bytes.
qint64 putBlob(Database &database, const PackedBlob &blob);
QByteArray getBlob(Database &database, const Hash &hash);

// The rest of the row must be the hash and the compressed bytes of a blob that holds a body.
Body takeBody(Database &database, Query &row);
// Whether deleted or not.
Entry entryAt(Database &database, qint64 key);

} // namespace coppice
