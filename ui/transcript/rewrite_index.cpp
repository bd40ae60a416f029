#include "ui/transcript/rewrite_index.h"

#include <QObject>

namespace coppice {

void RewriteIndex::add(EntryId id, const Rewrite &rewrite) {
    if (rewrite.compaction)
        m_firstKept.insert(id, rewrite.compaction->firstKept);
    for (const Replacement &replacement : rewrite.replacements) {
        const Fate fate = replacement.reason == Replacement::Reason::Pruned    ? Fate::Pruned
                          : replacement.reason == Replacement::Reason::Trimmed ? Fate::Trimmed
                                                                               : Fate::LeftOut;
        m_replacedBy.insert(replacement.entry, {id, fate});
    }
}

void RewriteIndex::merge(RewriteIndex other) {
    std::swap(*this, other);
    m_firstKept.insert(other.m_firstKept);
    for (auto known = other.m_replacedBy.cbegin(); known != other.m_replacedBy.cend(); ++known)
        if (!m_replacedBy.contains(known.key(), known.value()))
            m_replacedBy.insert(known.key(), known.value());
}

EntryId RewriteIndex::firstKeptOn(const QList<EntryId> &path) const {
    for (auto compaction = m_firstKept.cend(); compaction != m_firstKept.cbegin();)
        if (--compaction; std::ranges::binary_search(path, compaction.key()))
            return compaction.value();
    return noEntry;
}

Fate RewriteIndex::replacementOf(EntryId entry, const QList<EntryId> &path) const {
    std::pair newest(noEntry, Fate::Seen);
    for (auto [found, end] = m_replacedBy.equal_range(entry); found != end; ++found)
        if (std::ranges::binary_search(path, found->first))
            newest = std::max(newest, *found);
    return newest.second;
}

QSet<EntryId> RewriteIndex::replacedOn(const QList<EntryId> &path) const {
    QSet<EntryId> replaced;
    for (auto known = m_replacedBy.cbegin(); known != m_replacedBy.cend(); ++known)
        if (std::ranges::binary_search(path, known->first))
            replaced += known.key();
    return replaced;
}

QString wordsFor(Fate fate) {
    switch (fate) {
    case Fate::Pruned:
        return QObject::tr("pruned");
    case Fate::Trimmed:
        return QObject::tr("trimmed");
    case Fate::LeftOut:
        return QObject::tr("left out");
    case Fate::Summarised:
        return QObject::tr("summarised");
    case Fate::Seen:
        break;
    }
    return {};
}

} // namespace coppice
