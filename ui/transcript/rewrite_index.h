#pragma once

#include "session/entry.h"

#include <QMap>
#include <QMultiHash>
#include <QSet>

namespace coppice {

// What the model now sees of an entry.
enum class Fate : quint8 { Seen, Pruned, Trimmed, LeftOut, Summarised };

// What a session's rewrites did, without their text. A path is a list of ids from the root down.
class RewriteIndex {
public:
    void add(EntryId id, const Rewrite &rewrite);
    // Takes in what `other` knows; quick if that is far more than is known here.
    void merge(RewriteIndex other);

    bool isEmpty() const { return m_firstKept.isEmpty() && m_replacedBy.isEmpty(); }
    // Entries of the path before this one are summarised.
    EntryId firstKeptOn(const QList<EntryId> &path) const;
    // Fate::Seen, unless a rewrite on the path replaced the entry.
    Fate replacementOf(EntryId entry, const QList<EntryId> &path) const;
    QSet<EntryId> replacedOn(const QList<EntryId> &path) const;

private:
    QMap<EntryId, EntryId> m_firstKept;
    QMultiHash<EntryId, std::pair<EntryId, Fate>> m_replacedBy;
};

// The fate in a word or two.
QString wordsFor(Fate fate);

} // namespace coppice
