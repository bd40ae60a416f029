#include "store/blobs.h"

#include "session/entry_json.h"

#include <QtEndian>

#include <zstd.h>

namespace coppice {
namespace {

constexpr quint64 largestBlob = 900'000'000; // SQLite's own limit is a little higher

// A negative level builds no Huffman table, which takes most of the time on a short text and saves little of it.
int compressionLevelFor(qsizetype bytes) {
    return bytes < 8192 ? -1 : 1;
}

// The rest of the row must be the blob's hash and its compressed bytes.
QByteArray takeBlob(Database &database, Query &row) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    const auto hash = row.take<QByteArray>();
    const auto compressed = row.take<QByteArray>();
    if (const quint64 size = ZSTD_getFrameContentSize(compressed.constData(), compressed.size()); size <= largestBlob) {
        QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
        if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, compressed.constData(), compressed.size()) == size &&
            bytesOf(Hash::of(bytes)) == hash)
            return bytes;
    }
    refuse(ErrorCode::Storage, u"A text in the store %1 is damaged. Restore a backup."_s.arg(database.file()));
}

} // namespace

PackedBlob PackedBlob::of(const QByteArray &bytes) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    QByteArray room(static_cast<qsizetype>(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const size_t size = ZSTD_compressCCtx(context.get(), room.data(), room.size(), bytes.constData(), bytes.size(),
                                          compressionLevelFor(bytes.size()));
    if (ZSTD_isError(size) != 0)
        qBadAlloc(); // with room for the worst case, nothing else can fail
    return {Hash::of(bytes), QByteArray(room.constData(), static_cast<qsizetype>(size))};
}

QByteArray bytesOf(const Hash &hash) {
    QByteArray bytes(sizeof hash, Qt::Uninitialized);
    qToBigEndian(hash.high, bytes.data());
    qToBigEndian(hash.low, bytes.data() + sizeof hash.high);
    return bytes;
}

qint64 putBlob(Database &database, const PackedBlob &blob) {
    if (ZSTD_getFrameContentSize(blob.compressed.constData(), blob.compressed.size()) > largestBlob)
        refuse(ErrorCode::BadInput, u"An entry may have %1 MB."_s.arg(largestBlob / 1'000'000));
    const QByteArray hash = bytesOf(blob.hash);
    if (const auto known = database.first("SELECT id FROM blobs WHERE hash = ?", hash))
        return *known;
    return database.insert("INSERT INTO blobs (hash, zstd) VALUES (?, ?)", hash, blob.compressed);
}

QByteArray getBlob(Database &database, const Hash &hash) {
    Query row = database.query("SELECT hash, zstd FROM blobs WHERE hash = ?", bytesOf(hash));
    if (!row.next())
        refuse(ErrorCode::NotFound, u"The store does not hold the whole of this text."_s);
    return takeBlob(database, row);
}

Body takeBody(Database &database, Query &row) {
    return valueOf(bodyFromJson(takeBlob(database, row)));
}

Entry entryAt(Database &database, qint64 key) {
    Query row =
        database.query("SELECT parent, time, hash, zstd FROM entries JOIN blobs ON id = body WHERE key = ?", key);
    if (!row.next())
        refuse(ErrorCode::NotFound, u"Session %1 has no entry %2."_s.arg(sessionOfKey(key)).arg(entryOfKey(key)));
    Entry entry{.id = entryOfKey(key)};
    row.takeInto(entry.parent, entry.time);
    entry.body = takeBody(database, row);
    return entry;
}

} // namespace coppice
