#pragma once

#include <QByteArray>

namespace coppice {

// XXH3-128. It tells contents apart; it is no defence against a forger.
struct Hash {
    quint64 high = 0;
    quint64 low = 0;

    static Hash of(QByteArrayView bytes);
    static Hash fromHex(QByteArrayView hex);
    QByteArray toHex() const;

    auto operator<=>(const Hash &) const = default;
};

inline size_t qHash(const Hash &hash, size_t seed = 0) {
    return hash.low ^ seed;
}

} // namespace coppice
