#include "base/hash.h"

#include <xxhash.h>

namespace coppice {

Hash Hash::of(QByteArrayView bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

Hash Hash::fromHex(QByteArrayView hex) {
    if (hex.size() != 32)
        return {};
    return {hex.first(16).toULongLong(nullptr, 16), hex.last(16).toULongLong(nullptr, 16)};
}

QByteArray Hash::toHex() const {
    return QByteArray::number(high, 16).rightJustified(16, '0') + QByteArray::number(low, 16).rightJustified(16, '0');
}

} // namespace coppice
