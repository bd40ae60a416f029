#include "interchange/importer.h"

#include "interchange/archive/archive_import.h"
#include "interchange/import/booking.h"
#include "interchange/import/sub_agent_calls.h"
#include "interchange/import/tree_import.h"
#include "interchange/parallel_logs.h"
#include "store/deferred_sync.h"

#include <array>
#include <atomic>
#include <numeric>

namespace coppice {
namespace {

// Enough that a whole group of writes is made ready while the one before it is written.
constexpr int importThreads = 16;

constexpr int mostLoggedPages = 40'000; // 160 MB; the writer stands still each time that the log reaches this

std::pair<quint64, quint64> stateOf(const FoundLog &log) {
    return {Hash::of(log.path.toUtf8()).low, logs::hashOf(log.size, log.modified).low};
}

struct ImportedFile {
    QList<ImportedTree> trees;
    QList<Claims> claims;
    QList<SubAgentCall> calls;
    QList<logs::Problem> problems;
    qint64 bytesDone = 0;
    bool isForeign = false;
    bool isDone = false;
};

// Trees are written file by file. Requests and the calls of sub-agents reach across files, and so follow at the end;
// only then does a file count as imported.
class Import {
public:
    Import(const Store &store, const Store &reader, const ImportJob &job)
        : m_store(store), m_shared(store, reader), m_job(job), m_tariffs(job.prices) {}

    Result<ImportSummary> run(QList<FoundLog> logs, const Imports::FileStates &known) {
        m_summary.files = logs.size();
        m_summary.unchangedFiles = logs.removeIf([&](const FoundLog &log) {
            const auto [path, state] = stateOf(log);
            return !log.wasNamed && known.value(path) == state;
        });
        if (logs.isEmpty())
            return m_summary;

        m_bytes =
            std::transform_reduce(logs.cbegin(), logs.cend(), qint64{0}, std::plus(), std::mem_fn(&FoundLog::size));
        std::vector<ImportedFile> files(logs.size());
        forEachInParallel(logs, importThreads, [&](qsizetype index) {
            if (shouldStop())
                return;
            files[index] = importFile(logs.at(index));
            advance(files[index], logs.at(index).size);
        });
        if (m_storeFailure)
            return failure(*m_storeFailure);
        m_summary.cancelled = m_job.cancelled();
        return conclude(logs, files).map([&] { return m_summary; });
    }

private:
    bool shouldStop() const { return m_hasFailed || m_job.cancelled(); }

    void advance(ImportedFile &file, qint64 bytesDone) {
        if (bytesDone > file.bytesDone)
            m_job.progressed(m_bytesDone += bytesDone - std::exchange(file.bytesDone, bytesDone), m_bytes);
    }

    ImportedFile importFile(const FoundLog &found) {
        ImportedFile imported;
        const Result<void> outcome = logs::LogFile::open(found.path).and_then([&](logs::LogFile file) {
            const logs::Log log = file.outline([this] { return shouldStop(); });
            imported.problems = log.problems;
            imported.isForeign = !log.format && !log.problems.isEmpty();
            return log.format == logs::Format::Coppice ? importArchive(found, imported)
                                                       : importLog(found, file, log, imported);
        });
        imported.isDone = outcome && !shouldStop();
        if (outcome || outcome.error().code == ErrorCode::Cancelled)
            return imported;
        if (outcome.error().code == ErrorCode::Storage && !m_hasFailed.exchange(true))
            m_storeFailure = outcome.error();
        imported.isForeign = imported.trees.isEmpty();
        imported.problems += {found.path, 0, outcome.error().message};
        return imported;
    }

    Result<void> importArchive(const FoundLog &found, ImportedFile &imported) {
        return Archive::open(found.path).and_then([&](Archive archive) {
            imported.problems = archive.problems();
            const QMutexLocker alone(&m_archiveMutex);
            return restoreArchive(m_shared, archive, [this] { return shouldStop(); })
                .map([&](const QList<ImportedTree> &trees) { imported.trees = trees; });
        });
    }

    Result<void> importLog(const FoundLog &found, logs::LogFile &file, const logs::Log &log, ImportedFile &imported) {
        for (const logs::Conversation &conversation : log.conversations) {
            // Two files may hold one session.
            const QMutexLocker alone(&m_sessionMutexes.at(qHash(conversation.key) % m_sessionMutexes.size()));
            TreeImport tree(m_shared, file, conversation);
            const Result<ImportedTree> done = tree.run(*log.format, found.wasNamed, [&](qsizetype steps) {
                advance(imported, found.size * steps / conversation.steps.size());
                return !shouldStop();
            });
            if (!done)
                return failure(done.error());
            imported.trees += *done;
            imported.claims += claimsOf(conversation, done->session, tree.entries(), m_tariffs);
            if (conversation.exportedRequestAt != 0)
                if (const auto dropped = dropBooked(conversation.exportedRequestAt, imported.claims.last()); !dropped)
                    return dropped;
            if (!conversation.caller.isEmpty())
                imported.calls += {done->session, nameOf(*log.format), conversation.caller, conversation.callMarks};
        }
        return {};
    }

    // An export that comes home repeats what its session spent.
    Result<void> dropBooked(qint64 time, Claims &claims) {
        return m_shared.read([&](const Store &store) { return identitiesBooked(store, 0, time); })
            .map([&](const QSet<quint64> &booked) {
                claims.claims.removeIf([&](const Claims::Claim &claim) { return booked.contains(claim.row.origin); });
            });
    }

    Result<void> conclude(const QList<FoundLog> &logs, std::vector<ImportedFile> &files) {
        QList<Claims> claims;
        QList<SubAgentCall> calls;
        Imports::FileStates states;
        for (qsizetype index = 0; index < logs.size(); ++index) {
            ImportedFile &file = files[index];
            m_summary.problems += file.problems;
            m_summary.foreignFiles += file.isForeign;
            for (const ImportedTree &tree : std::as_const(file.trees))
                m_summary.add(tree);
            claims += std::move(file.claims);
            calls += file.calls;
            if (const auto [path, state] = stateOf(logs.at(index)); file.isDone)
                states.insert(path, state);
        }
        return bookClaims(m_store, claims)
            .map([&](qsizetype added) { m_summary.requests += added; })
            .and_then([&] { return linkSubAgents(m_store, std::move(calls)); })
            .and_then([&] { return m_store.imports().noteFiles(states); })
            .map([&] {
                for (const SessionId session : std::as_const(m_summary.newSessions))
                    m_summary.spent += m_store.ledger().totals(session).value_or(Totals());
            });
    }

    const Store &m_store;
    SharedStore m_shared;
    const ImportJob &m_job;
    Tariffs m_tariffs;
    std::array<QMutex, 256> m_sessionMutexes;
    QMutex m_archiveMutex;
    qint64 m_bytes = 0;
    std::atomic<qint64> m_bytesDone = 0;
    std::atomic<bool> m_hasFailed = false;
    std::optional<Error> m_storeFailure;
    ImportSummary m_summary;
};

// Returns once all that `work` wrote is on the disk.
Result<ImportSummary> withDeferredSync(const Store &writer, const std::function<Result<ImportSummary>()> &work) {
    std::optional<Error> unsynced;
    std::optional<DeferredSync> sync(std::in_place, writer, nullptr, mostLoggedPages);
    QObject::connect(&*sync, &DeferredSync::failed, [&](const Error &error) { unsynced = error; });
    Result<ImportSummary> summary = work();
    sync.reset();
    if (summary && unsynced)
        return failure(*unsynced);
    return summary;
}

} // namespace

Result<ImportSummary> importLogs(const Store &store, const ImportJob &job) {
    return findLogs(job.paths).and_then([&](const QList<FoundLog> &logs) {
        return store.imports().files().and_then([&](const Imports::FileStates &known) {
            return Store::open(store.file()).and_then([&](const Store &writer) {
                return withDeferredSync(writer, [&] { return Import(writer, store, job).run(logs, known); });
            });
        });
    });
}

} // namespace coppice
