#include "store/journal.h"

#include "context/projection.h"

#include <QDateTime>

namespace coppice {
namespace {

Body renumbered(const Entry &entry, EntryId id) {
    Body body = entry.body;
    auto *rewrite = std::get_if<Rewrite>(&body);
    if (rewrite && rewrite->compaction && rewrite->compaction->firstKept == entry.id)
        rewrite->compaction->firstKept = id;
    return body;
}

} // namespace

Result<void> Journal::load() {
    return m_store.sessions()
        .find(session())
        .and_then([&](const SessionInfo &info) {
            m_info = info;
            return m_store.entries().tree(session());
        })
        .and_then([&](const Tree &tree) {
            m_tree = tree;
            return m_store.sessions().pins(session());
        })
        .and_then([&](const QSet<EntryId> &pins) {
            m_pins = pins;
            return contextAt(leaf());
        })
        .map([&](const Context &context) { m_context = context; });
}

Result<EntryPtr> Journal::entry(EntryId id) const {
    if (!m_tree.find(id))
        return failure(ErrorCode::NotFound, u"This session has no entry %1."_s.arg(id));
    return m_store.entries().load(session(), {id}).map([](const QList<EntryPtr> &entries) { return entries.first(); });
}

Result<Context> Journal::contextAt(EntryId leaf) const {
    return project(m_tree, leaf, [this](const QList<EntryId> &ids) { return m_store.entries().load(session(), ids); });
}

Result<Utf8> Journal::wholeText(EntryId id) const {
    return entry(id).and_then([&](const EntryPtr &found) { return m_store.entries().wholeText(*found); });
}

Result<EntryPtr> Journal::append(Body body, const QList<Utf8> &spilled) {
    auto entry =
        std::make_shared<const Entry>(Entry{nextId(), leaf(), QDateTime::currentMSecsSinceEpoch(), std::move(body)});
    const Result<void> stored = m_store.entries().append(session(), *entry, spilled);
    if (!stored && stored.error().code == ErrorCode::Locked) {
        // An import has added a branch meanwhile, and taken this id.
        m_info.lastEntry = m_store.sessions().find(session()).value_or(m_info).lastEntry;
        if (nextId() > entry->id && spilled.isEmpty()) // a spill's locator has the id in its text
            return append(renumbered(*entry, nextId()));
    }
    return stored.map([&]() -> EntryPtr {
        m_info.leaf = m_info.lastEntry = entry->id;
        m_info.updatedAt = entry->time;
        m_tree.add(Node::of(*entry));
        m_context.append(*entry);
        emit appended(entry);
        return entry;
    });
}

Result<void> Journal::moveTo(EntryId leaf) {
    if (!m_tree.find(leaf))
        return failure(ErrorCode::NotFound, u"This session has no entry %1."_s.arg(leaf));
    if (leaf == m_info.leaf)
        return {};
    return contextAt(leaf).and_then([&](const Context &context) {
        return m_store.sessions().setLeaf(session(), leaf).map([&] {
            m_info.leaf = leaf;
            m_context = context;
            emit moved();
        });
    });
}

Result<void> Journal::setPinned(EntryId entry, bool pinned) {
    return this->entry(entry)
        .and_then([&](const EntryPtr &) { return m_store.sessions().setPinned(session(), entry, pinned); })
        .and_then([&] { return m_store.sessions().pins(session()); })
        .map([&](const QSet<EntryId> &pins) { m_pins = pins; });
}

void Journal::titleIfUntitled(const Utf8 &text) {
    constexpr qsizetype longestTitle = 60;
    if (!m_info.title.isEmpty())
        return;
    // The user may have named it meanwhile. If this fails, the next message tries again.
    (void)m_store.sessions().find(session()).and_then([&](const SessionInfo &stored) {
        const QString title = stored.title.isEmpty() ? excerptOf(text, longestTitle) : stored.title;
        return m_store.sessions().setTitle(session(), title).map([&] {
            m_info.title = title;
            emit titled();
        });
    });
}

} // namespace coppice
