#pragma once

#include "store/store.h"

#include <QIODevice>

namespace coppice {

// One session on its way out. After a failure it hands out empty entries and writes nothing, so that a format need
// not check each step.
class SessionExport {
public:
    // A straight run of entries.
    struct Branch {
        EntryId from = noEntry;
        QList<EntryId> entries;
    };

    SessionExport(const Store &store, SessionId session, QIODevice &out);

    const Store &store() const { return m_store; }
    QIODevice &device() const { return m_out; }
    const SessionInfo &info() const { return m_info; }
    const Tree &tree() const { return m_tree; }
    const QHash<EntryId, QString> &labels() const { return m_labels; }
    const QList<LedgerRow> &requests() const { return m_requests; }
    QString title() const;

    Entry entry(EntryId id);
    // Every entry once. The first branch is the path to the current leaf.
    QList<Branch> branches() const;

    template <typename T>
    T valueOf(Result<T> result) {
        require(result.map([](const T &) {}));
        return result ? *std::move(result) : T();
    }
    void require(const Result<void> &step);
    void write(QByteArrayView bytes);
    const Result<void> &outcome() const { return m_outcome; }

private:
    const Store &m_store;
    QIODevice &m_out;
    Result<void> m_outcome;
    SessionInfo m_info;
    Tree m_tree;
    QHash<EntryId, QString> m_labels;
    QList<LedgerRow> m_requests;
};

void writeArchive(SessionExport &session);
void writePiLog(SessionExport &session);
void writeMarkdown(SessionExport &session);
void writeHtml(SessionExport &session);

} // namespace coppice
