#pragma once

#include "store/journal.h"

namespace coppice {

// The user's undo of a rewrite, which puts off the next one on that path until there is no room left.
class Hold {
public:
    // `journal` must outlive it.
    explicit Hold(Journal &journal);

    void placeAtLeaf();
    bool isOnPath() const;

private:
    Journal &m_journal;
    QString m_key;
    EntryId m_at;
};

} // namespace coppice
