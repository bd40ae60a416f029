#pragma once

#include "checkpoints/file_history.h"
#include "store/journal.h"
#include "tools/tool.h"

#include <QThreadPool>
#include <QtConcurrentRun>

#include <future>

namespace coppice {

// Leaves a checkpoint for each tool call that changes the session's folder. All that writes happens on one worker, in
// order: a call waits until the files have been noted, and a request waits for nothing.
class Checkpoints : public QObject {
    Q_OBJECT

public:
    // `journal` must outlive this, and must be loaded before the first use.
    Checkpoints(const Journal &journal, Home home);
    ~Checkpoints() override;

    // Starts the call, once what it may change has been noted, and never amid a restore.
    std::unique_ptr<ToolJob> start(const ToolPlan &plan);

    // Takes the files to belong with the leaf, so that undoing the next restore leads back there.
    void tieToLeaf() { m_tiedTo = m_journal.leaf(); }
    QFuture<Result<RestorePreview>> preview(bool withDiffs);
    // Gives the folder the files of the leaf.
    QFuture<Result<Restored>> restore(const QList<FileChange> &overwrite);
    QFuture<Result<Restored>> undoRestore();

    // Runs `work(FileHistory &, const Tree &)` once every checkpoint so far is stored. It holds up no call.
    template <typename Work>
    auto look(const Work &work) {
        return QtConcurrent::run(&m_reader,
                                 [files = history(), tree = m_journal.tree(), written = whenWritten(), work] {
                                     written.wait();
                                     return work(*files, tree);
                                 });
    }

signals:
    void warned(const QString &message);

private:
    std::shared_ptr<FileHistory> history() const;
    FileHistory &writer();
    std::shared_future<void> whenWritten();
    void follow(const EntryPtr &entry);
    void record(EntryId entry);
    void warnOf(const Error &error);

    const Journal &m_journal;
    Home m_home;
    std::shared_ptr<FileHistory> m_writer;
    std::optional<FileHistory::Before> m_before; // the running call's
    QFuture<Result<Restored>> m_restoring;
    EntryId m_tiedTo = noEntry;
    std::stop_source m_copyingAhead;
    QString m_lastWarning;
    QThreadPool m_worker;
    QThreadPool m_reader;
};

} // namespace coppice
