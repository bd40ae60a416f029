#pragma once

#include "context/context.h"
#include "store/store.h"

#include <QObject>

namespace coppice {

// One session as it is being written: its tree, its leaf and the context there, always in step with the store.
class Journal : public QObject {
    Q_OBJECT

public:
    // `store` must outlive the journal.
    Journal(const Store &store, SessionId session) : m_store(store) { m_info.id = session; }

    // Reads the session from the store, again if need be.
    Result<void> load();

    const Store &store() const { return m_store; }
    const SessionInfo &info() const { return m_info; }
    const Tree &tree() const { return m_tree; }
    const Context &context() const { return m_context; }
    const QSet<EntryId> &pins() const { return m_pins; }
    SessionId session() const { return m_info.id; }
    EntryId leaf() const { return m_info.leaf; }
    EntryId nextId() const { return m_info.lastEntry + 1; }
    bool isOnPath(EntryId entry) const { return m_tree.isOnPath(entry, leaf()); }

    Result<EntryPtr> entry(EntryId id) const;
    Result<Context> contextAt(EntryId leaf) const;
    Result<Utf8> wholeText(EntryId id) const;

    // Stores a child of the leaf. If that fails, nothing has changed.
    Result<EntryPtr> append(Body body, const QList<Utf8> &spilled = {});
    Result<void> moveTo(EntryId leaf);
    Result<void> setPinned(EntryId entry, bool pinned);
    // Names the session after the start of `text`, unless it has a name.
    void titleIfUntitled(const Utf8 &text);

signals:
    void appended(const coppice::EntryPtr &entry);
    void moved();
    void titled();

private:
    const Store &m_store;
    SessionInfo m_info;
    Tree m_tree;
    Context m_context;
    QSet<EntryId> m_pins;
};

} // namespace coppice
