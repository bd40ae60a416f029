#include "checkpoints/checkpoints.h"

#include "base/futures.h"
#include "tools/deferred_job.h"

#include <QDir>

namespace coppice {
namespace {

// The one file that a call may change, or an empty path for any; nothing if it leaves the folder alone.
std::optional<QByteArray> reachOf(const Permission &needs, const QString &folder) {
    using Needs = Permission::Kind;
    if (folder.isEmpty() || needs.kind == Needs::None || needs.kind == Needs::ReadOutside ||
        needs.kind == Needs::WriteOutside)
        return std::nullopt;
    if (needs.kind != Needs::Edit && needs.kind != Needs::Guarded)
        return QByteArray();
    const QString path = QDir(folder).relativeFilePath(needs.subject);
    const QStringList parts = path.split(u'/');
    if (parts.contains(".."_L1) || parts.contains(".git"_L1))
        return std::nullopt;
    return QFile::encodeName(path);
}

} // namespace

Checkpoints::Checkpoints(const Journal &journal, Home home) : m_journal(journal), m_home(std::move(home)) {
    m_worker.setMaxThreadCount(1);
    m_reader.setMaxThreadCount(1);
    connect(&journal, &Journal::appended, this, &Checkpoints::follow);
}

Checkpoints::~Checkpoints() {
    m_copyingAhead.request_stop();
    record(m_journal.leaf()); // a call that is broken off gets no result
    m_worker.waitForDone();
}

std::shared_ptr<FileHistory> Checkpoints::history() const {
    const SessionInfo &session = m_journal.info();
    return std::make_shared<FileHistory>(m_home, session.folder, lineageOf(m_journal.store(), session));
}

FileHistory &Checkpoints::writer() {
    if (!m_writer)
        m_writer = history();
    return *m_writer;
}

std::shared_future<void> Checkpoints::whenWritten() {
    const auto written = std::make_shared<std::promise<void>>();
    const std::shared_future<void> future = written->get_future();
    m_worker.start([written] { written->set_value(); });
    return future;
}

std::unique_ptr<ToolJob> Checkpoints::start(const ToolPlan &plan) {
    m_before.reset();
    const std::optional<QByteArray> reach = reachOf(plan.needs, m_journal.info().folder);
    if (!reach && m_restoring.isFinished())
        return plan.start();
    auto held = std::make_unique<DeferredJob>();
    if (!reach) {
        whenReady(m_restoring, held.get(),
                  [job = held.get(), start = plan.start](const Result<Restored> &) { job->begin(start); });
        return held;
    }
    m_copyingAhead.request_stop(); // what it has copied stays
    const auto note = [&files = writer(), path = *reach, stop = held->stopToken()] {
        return path.isEmpty() ? files.noteFolder(stop) : files.noteFile(path);
    };
    whenReady(QtConcurrent::run(&m_worker, note), held.get(),
              [this, job = held.get(), start = plan.start](const Result<FileHistory::Before> &before) {
                  if (job->stopToken().stop_requested())
                      return;
                  if (before)
                      m_before = *before;
                  else
                      warnOf(before.error());
                  job->begin(start);
              });
    return held;
}

void Checkpoints::follow(const EntryPtr &entry) {
    tieToLeaf();
    if (entry->kind() == Kind::ToolResult)
        record(entry->id);
    // A folder's first copy takes long, so it begins while the model reads around, or the user reads a command.
    if (!m_writer && !m_journal.info().folder.isEmpty() && Node::of(*entry).marks.testFlag(Node::CallsTools))
        m_worker.start([&files = writer(), stop = m_copyingAhead.get_token()] { (void)files.noteFolder(stop); });
}

void Checkpoints::record(EntryId entry) {
    if (!m_before)
        return;
    m_worker.start([this, &files = writer(), before = *std::exchange(m_before, {}), entry] {
        if (const Result<void> recorded = files.record(before, entry); !recorded)
            QMetaObject::invokeMethod(this, [this, error = recorded.error()] { warnOf(error); });
    });
}

void Checkpoints::warnOf(const Error &error) {
    if (std::exchange(m_lastWarning, error.message) != error.message)
        emit warned(u"What this step changes has no checkpoint, and cannot be restored. "_s + error.message);
}

QFuture<Result<RestorePreview>> Checkpoints::preview(bool withDiffs) {
    return look([leaf = m_journal.leaf(), withDiffs](FileHistory &files, const Tree &tree) {
        return files.preview(tree, leaf).and_then([&](const QList<RestoredFile> &planned) -> Result<RestorePreview> {
            if (!withDiffs)
                return RestorePreview{planned};
            Utf8 diffs;
            for (const RestoredFile &file : planned) {
                const Result<Utf8> diff = files.diffOf(file.change);
                if (!diff)
                    return failure(diff.error());
                diffs += *diff;
            }
            return RestorePreview{planned, diffs};
        });
    });
}

QFuture<Result<Restored>> Checkpoints::restore(const QList<FileChange> &overwrite) {
    const EntryId entry = m_journal.leaf();
    return m_restoring = QtConcurrent::run(
               &m_worker, [&files = writer(), tree = m_journal.tree(), entry, left = std::exchange(m_tiedTo, entry),
                           overwrite] { return files.restore(tree, entry, left, overwrite); });
}

QFuture<Result<Restored>> Checkpoints::undoRestore() {
    return m_restoring = QtConcurrent::run(&m_worker, [&files = writer()] { return files.undo(); });
}

} // namespace coppice
