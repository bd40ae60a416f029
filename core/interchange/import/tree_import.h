#pragma once

#include "interchange/import/entry_batch.h"
#include "interchange/import/import_summary.h"
#include "interchange/import/shared_store.h"
#include "interchange/logs/log_file.h"

namespace coppice {

// Adds to the store those steps of a conversation that it lacks. What the user added, deleted or renamed stays so.
class TreeImport {
public:
    TreeImport(SharedStore &store, logs::LogFile &file, const logs::Conversation &conversation)
        : m_store(store), m_file(file), m_conversation(conversation) {}

    // Told between batches how many steps are done. It returns false to stop the import.
    using Checkpoint = std::function<bool(qsizetype steps)>;

    // With `revive`, a session that the user deleted is imported anew.
    Result<ImportedTree> run(logs::Format format, bool revive, const Checkpoint &goesOn);
    // The entry of each step, once run; noEntry where the user has deleted it.
    const QList<EntryId> &entries() const { return m_entries; }

private:
    Result<void> findSession(const Store &store, const QString &source, bool revive);
    bool keepsLeaf(const Store &store) const;
    Result<void> addStep(logs::StepIndex index, quint64 mark);
    Result<void> write(bool isLast);
    Result<void> writeBeside(const Store &store);

    SharedStore &m_store;
    logs::LogFile &m_file;
    const logs::Conversation &m_conversation;

    ImportedTree m_done;
    SessionInfo m_before;
    Tree m_tree;
    Imports::Marks m_known;
    bool m_keepsLeaf = false;

    QList<EntryId> m_entries;
    EntryBatch m_batch;
    Imports::Marks m_newMarks;
};

} // namespace coppice
