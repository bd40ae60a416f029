#include "interchange/importer.h"

#include "interchange/archive/archive_import.h"
#include "interchange/log_search.h"
#include "interchange/logged_spending.h"
#include "interchange/tree_import.h"
#include "reports/report_sheet.h"
#include "store/deferred_sync.h"

#include <QFileInfo>

#include <array>
#include <atomic>
#include <numeric>

namespace coppice {
namespace {

// More than there are cores, so that whenever the store is free a whole group of writes is waiting for it.
constexpr int importThreads = 20;

constexpr int mostLoggedPages = 16'000; // 64 MB

const QString watchedFact = u"import.folders"_s;

QString lineageFact(const QString &conversation) {
    return u"import.lineage."_s + conversation;
}

QString counted(qint64 count, const QString &one, const QString &many) {
    return groupedCount(count) + u' ' + (count == 1 ? one : many);
}

std::pair<quint64, quint64> stateOf(const FoundLog &log) {
    return {Hash::of(log.path.toUtf8()).low, logs::hashOf(log.size, log.modified).low};
}

struct SubAgentCall {
    SessionId session = 0;
    QString source;
    QString caller;
    QList<Hash> marks;
};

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
            if (conversation.exportOf != 0)
                dropBooked(imported.claims.last(), conversation.exportOf);
            if (!conversation.caller.isEmpty())
                imported.calls += {done->session, nameOf(*log.format), conversation.caller, conversation.callMarks};
        }
        return {};
    }

    // An export that comes home repeats what its session spent. In another store that number has other requests.
    void dropBooked(Claims &claims, SessionId session) {
        const auto countsOf = [](const Usage &usage) {
            return logs::hashOf(usage.prompt(), usage.cacheRead, usage.output);
        };
        QHash<Hash, int> booked;
        for (const LedgerRow &row : m_shared.read([&](const Store &store) { return store.ledger().rows(session); })
                                        .value_or(QList<LedgerRow>()))
            ++booked[countsOf(row.usage)];
        QList<Claims::Claim> fresh;
        for (const Claims::Claim &claim : std::as_const(claims.claims))
            if (--booked[countsOf(claim.row.usage)] < 0)
                fresh += claim;
        claims.claims = fresh;
    }

    Result<void> conclude(const QList<FoundLog> &logs, std::vector<ImportedFile> &files) {
        QList<Claims> claims;
        QList<SubAgentCall> calls;
        Imports::FileStates states;
        for (qsizetype index = 0; index < logs.size(); ++index) {
            ImportedFile &file = files[index];
            tally(file);
            claims += std::move(file.claims);
            calls += file.calls;
            if (const auto [path, state] = stateOf(logs.at(index)); file.isDone)
                states.insert(path, state);
        }
        return book(claims)
            .and_then([&] { return m_store.atomically([&] { return linkSubAgents(calls); }); })
            .and_then([&] { return m_store.imports().noteFiles(states); })
            .map([&] {
                for (const SessionId session : std::as_const(m_summary.newSessions))
                    m_summary.spent += m_store.ledger().totals(session).value_or(Totals());
            });
    }

    void tally(const ImportedFile &file) {
        m_summary.problems += file.problems;
        m_summary.foreignFiles += file.isForeign;
        for (const ImportedTree &tree : file.trees) {
            m_summary.entries += tree.addedEntries;
            m_summary.requests += tree.addedRequests;
            m_summary.deletedSessions += tree.isDeleted;
            if (tree.isNew)
                m_summary.newSessions += tree.session;
            else if (tree.addedEntries > 0)
                m_summary.grownSessions += tree.session;
        }
    }

    Result<void> book(QList<Claims> &claims) {
        const EarlierImports earlier{
            [&](quint64 origin) { return m_store.imports().hasRequest(origin).value_or(false); },
            [&](const QString &conversation) {
                const QByteArray lineage = m_store.facts().get(lineageFact(conversation)).value_or(QByteArray());
                return lineage.isEmpty() ? std::nullopt : std::optional(QString::fromUtf8(lineage).split(u'\n').mid(1));
            }};
        const QList<const LedgerRow *> settled = settleClaims(claims, earlier);
        constexpr qsizetype rowsAtOnce = 2000;
        for (qsizetype first = 0; first < settled.size(); first += rowsAtOnce) {
            QList<LedgerRow> rows;
            for (const LedgerRow *row : settled.mid(first, rowsAtOnce))
                rows += *row;
            const Result<qsizetype> added = m_store.ledger().add(rows);
            if (!added)
                return failure(added.error());
            m_summary.requests += *added;
        }
        return m_store.atomically([&] { return noteLineages(claims); });
    }

    Result<void> noteLineages(const QList<Claims> &all) {
        Result<void> outcome;
        for (const Claims &claims : all)
            if (outcome && std::ranges::any_of(claims.claims, &Claims::Claim::originIsLocal))
                outcome =
                    m_store.facts().put(lineageFact(claims.conversation),
                                        (QStringList{claims.conversation} + claims.forkedFrom).join(u'\n').toUtf8());
        return outcome;
    }

    Result<void> linkSubAgents(QList<SubAgentCall> calls) {
        std::ranges::sort(calls, {}, &SubAgentCall::caller);
        std::pair<SessionId, Imports::Marks> loaded;
        for (const SubAgentCall &call : std::as_const(calls)) {
            const SessionId caller = m_store.sessions().importedAs(call.source, call.caller).value_or(0);
            if (caller == 0)
                continue;
            if (caller != loaded.first)
                loaded = {caller, m_store.imports().marks(caller).value_or(Imports::Marks())};
            const auto mark =
                std::ranges::find_if(call.marks, [&](const Hash &each) { return loaded.second.contains(each.low); });
            const EntryId calledAt = mark == call.marks.end() ? noEntry : loaded.second.value(mark->low);
            if (Result<void> set = m_store.sessions().setCaller(call.session, caller, calledAt); !set)
                return set;
        }
        return {};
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

QString ImportSummary::toString() const {
    if (files > 0 && !foundLogs())
        return u"Nothing could be imported."_s;
    QStringList parts;
    if (!newSessions.isEmpty())
        parts += counted(newSessions.size(), u"new session"_s, u"new sessions"_s);
    if (!grownSessions.isEmpty())
        parts += u"more of "_s + counted(grownSessions.size(), u"session"_s, u"sessions"_s);
    QString text =
        parts.isEmpty()
            ? u"No new sessions in %1."_s.arg(counted(files, u"file"_s, u"files"_s))
            : u"Imported %1, with %2 and %3."_s.arg(parts.join(u" and "), counted(entries, u"entry"_s, u"entries"_s),
                                                    counted(requests, u"request"_s, u"requests"_s));
    if (spent.cost() > Money())
        text += u" At API prices that cost %1%2."_s.arg(
            spent.costText(),
            spent.breakCost > Money() ? u", and cache breaks wasted "_s + spent.breakCost.toString() : QString());
    if (deletedSessions > 0)
        text += u" Left out %1 that you deleted; import a session's own file to bring it back."_s.arg(
            counted(deletedSessions, u"session"_s, u"sessions"_s));
    return cancelled ? u"Stopped. %1 The next import takes up the rest."_s.arg(parts.isEmpty() ? u"Nothing was added."_s
                                                                                               : text)
                     : text;
}

Result<ImportSummary> importLogs(const Store &store, const ImportJob &job) {
    return findLogs(job.paths).and_then([&](const QList<FoundLog> &logs) {
        return store.imports().files().and_then([&](const Imports::FileStates &known) {
            return Store::open(store.file()).and_then([&](const Store &writer) {
                return withDeferredSync(writer, [&] { return Import(writer, store, job).run(logs, known); });
            });
        });
    });
}

Result<QStringList> watchedFolders(const Store &store) {
    return store.facts().get(watchedFact).map([](const QByteArray &folders) {
        return QString::fromUtf8(folders).split(u'\0', Qt::SkipEmptyParts);
    });
}

QStringList presentWatchedFolders(const Store &store) {
    QStringList folders = watchedFolders(store).value_or(QStringList());
    folders.removeIf([](const QString &path) { return !QFileInfo(path).isDir(); });
    return folders;
}

Result<void> setWatchedFolders(const Store &store, const QStringList &folders) {
    return store.facts().put(watchedFact, folders.join(QChar(u'\0')).toUtf8());
}

Result<void> watchFolders(const Store &store, const QStringList &paths) {
    return watchedFolders(store).and_then([&](QStringList folders) {
        for (const QString &path : paths)
            if (const QFileInfo folder(path); folder.isDir())
                folders += folder.canonicalFilePath();
        folders.removeDuplicates();
        return setWatchedFolders(store, folders);
    });
}

} // namespace coppice
