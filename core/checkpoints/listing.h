#pragma once

#include "store/checkpoints/checkpoint_store.h"

#include <string>
#include <vector>

namespace coppice {

struct ListedFile {
    enum class State : quint8 {
        Kept,
        Folder,
        Ignored,
        Skipped, // too large, unreadable, or no file at all
    };

    std::string name;
    State state = State::Skipped;
    FileVersion version;
    quint64 stamp = 0; // of its size, times and inode; 0 if a change might not show in those

    bool isLeftOut() const { return state == State::Ignored || state == State::Skipped; }
};

// What one folder holds.
struct Listing {
    Hash rules;                    // the fingerprint of those that decided what is ignored
    std::vector<ListedFile> files; // by name

    static Listing from(QByteArrayView bytes);
    QByteArray bytes() const;
    const ListedFile *find(std::string_view name) const;
};

// A folder's key in Listings is "/" or like "/src/net/". A file that either side left out has not changed.
QList<FileChange> changesBetween(const Listings &before, const Listings &after);

} // namespace coppice
