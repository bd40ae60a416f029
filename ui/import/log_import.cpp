#include "ui/import/log_import.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "interchange/importer.h"
#include "interchange/log_search.h"
#include "interchange/watched_folders.h"
#include "reports/report_sheet.h"

namespace coppice {
namespace {

constexpr QStringView declinedFact = u"import.declined";

struct Survey {
    QList<LogSource> sources;
    bool isDeclined = false;
};

QString megabytesText(qint64 bytes) {
    return QLocale().formattedDataSize(bytes, 0, QLocale::DataSizeSIFormat);
}

QString contentsText(const QList<FoundLog> &logs) {
    qint64 bytes = 0;
    for (const FoundLog &log : logs)
        bytes += log.size;
    return (logs.size() == 1 ? LogImport::tr("%1 log, %2") : LogImport::tr("%1 logs, %2"))
        .arg(groupedCount(logs.size()), megabytesText(bytes));
}

Result<Survey> surveyOf(const Store &store) {
    return watchedFolders(store).map([&](const QStringList &watched) {
        QList<LogFolder> folders = usualLogFolders();
        for (const QString &path : watched)
            if (std::ranges::find(folders, path, &LogFolder::path) == folders.end())
                folders += {QFileInfo(path).fileName(), path};

        Survey survey{.isDeclined = !store.facts().get(declinedFact.toString()).value_or(QByteArray()).isEmpty()};
        for (const auto &[tool, path] : std::as_const(folders)) {
            const Result<QList<FoundLog>> logs = findLogs({path});
            if (watched.contains(path) || (logs && !logs->isEmpty()))
                survey.sources +=
                    {tool, path, logs ? contentsText(*logs) : LogImport::tr("not there now"), watched.contains(path)};
        }
        return survey;
    });
}

// With no paths, the job is to check the watched folders.
Result<ImportSummary> importInto(const Home &home, ImportJob job) {
    return Store::open(home.storeFile()).and_then([&](const Store &store) -> Result<ImportSummary> {
        if (job.paths.isEmpty()) {
            job.paths = presentWatchedFolders(store);
            return importLogs(store, job);
        }
        return importLogs(store, job).and_then([&](const ImportSummary &summary) -> Result<ImportSummary> {
            if (summary.files == 0)
                return failure(ErrorCode::BadInput, noLogsIn(job.paths));
            // Someone who stops an import does not want it taken up unasked.
            if (summary.cancelled || !summary.foundLogs())
                return summary;
            return watchFolders(store, job.paths).map([&] { return summary; });
        });
    });
}

} // namespace

LogImport::~LogImport() {
    cancel();
    m_worker.waitForDone();
}

void LogImport::setWorkspace(Workspace *workspace) {
    if (std::exchange(m_workspace, workspace) == workspace)
        return;
    emit workspaceChanged();
    if (workspace)
        enqueue({.wasAsked = false});
}

QString LogImport::progressText() const {
    if (m_running && *m_running->cancelled)
        return tr("Stopping…");
    return m_bytes == 0 ? tr("Reading the logs…")
                        : tr("Importing %1 of %2").arg(megabytesText(m_bytesDone), megabytesText(m_bytes));
}

void LogImport::importUrls(const QList<QUrl> &urls) {
    QStringList paths;
    for (const QUrl &url : urls)
        paths += url.isLocalFile() ? url.toLocalFile() : url.toDisplayString();
    if (!paths.isEmpty())
        enqueue({paths});
}

void LogImport::importFolder(const QString &path) {
    enqueue({{path}});
}

void LogImport::stopWatching(const QString &path) {
    change([path](const Store &store) {
        return watchedFolders(store).and_then([&](QStringList folders) {
            folders.removeAll(path);
            return setWatchedFolders(store, folders);
        });
    });
}

void LogImport::acceptOffer() {
    if (!m_offeredPaths.isEmpty())
        enqueue({m_offeredPaths});
}

void LogImport::declineOffer() {
    change([](const Store &store) { return store.facts().put(declinedFact.toString(), "yes"); });
}

void LogImport::cancel() {
    m_waiting.clear();
    if (!m_running)
        return;
    *m_running->cancelled = true;
    emit progressed();
}

void LogImport::dismissOutcome() {
    m_outcome.clear();
    m_problems.clear();
    emit outcomeChanged();
}

void LogImport::survey() {
    whenReady(m_workspace->engine().read(surveyOf), this, [this](const Result<Survey> &result) {
        Survey found = result.value_or(Survey());
        m_sources.fill(found.sources);
        found.sources.removeIf([&](const LogSource &source) { return source.watched || found.isDeclined; });
        m_offered.fill(found.sources);
        m_offeredPaths.clear();
        for (const LogSource &source : std::as_const(found.sources))
            m_offeredPaths += source.path;
    });
}

void LogImport::enqueue(const Order &order) {
    m_waiting += order;
    startNext();
}

void LogImport::startNext() {
    if (m_running || m_waiting.isEmpty())
        return;
    m_running = m_waiting.takeFirst();
    m_bytesDone = m_bytes = 0;
    emit progressed();

    const auto settingsOf = [](Engine &engine) { return engine.settings(); };
    whenReady(m_workspace->engine().call(settingsOf), this, [this](const Settings &settings) {
        const ImportJob job{m_running->paths, std::bind_front(&Settings::pricesOf, settings),
                            [cancelled = m_running->cancelled] { return cancelled->load(); },
                            [this](qint64 bytesDone, qint64 bytes) {
                                QMetaObject::invokeMethod(this, [=, this] { showProgress(bytesDone, bytes); });
                            }};
        whenReady(QtConcurrent::run(&m_worker, importInto, m_workspace->engine().home(), job), this,
                  [this](const Result<ImportSummary> &summary) { finish(summary); });
    });
}

void LogImport::showProgress(qint64 bytesDone, qint64 bytes) {
    constexpr qint64 mostSteps = 200; // thousands of small files must not mean thousands of frames
    if (m_bytes > 0 && bytesDone < m_bytesDone + bytes / mostSteps)
        return;
    m_bytesDone = bytesDone;
    m_bytes = bytes;
    emit progressed();
}

void LogImport::finish(const Result<ImportSummary> &summary) {
    const Order order = *std::exchange(m_running, std::nullopt);
    const bool wasOneFile = order.paths.size() == 1 && QFileInfo(order.paths.first()).isFile();
    if (summary)
        showSessions(*summary);
    if (summary && wasOneFile && !summary->newSessions.isEmpty())
        m_workspace->openSession(static_cast<int>(summary->newSessions.first()));
    if (order.wasAsked || !summary || summary->entries > 0) {
        m_failed = !summary || !summary->foundLogs();
        m_problems.clear();
        for (const logs::Problem &problem : summary ? summary->problems : QList<logs::Problem>())
            m_problems += problem.toString();
        m_outcome = summary ? summary->toString() : summary.error().message;
        emit outcomeChanged();
        emit ended();
    }
    survey();
    emit progressed();
    startNext();
}

void LogImport::showSessions(const ImportSummary &summary) {
    m_workspace->engine().call([grown = summary.grownSessions](Engine &engine) {
        for (const SessionId session : grown)
            engine.reread(session);
    });
    if (summary.entries > 0 || summary.requests > 0)
        m_workspace->refreshSessions();
}

void LogImport::change(const std::function<Result<void>(const Store &)> &write) {
    whenReady(m_workspace->engine().call([write](Engine &engine) { return write(engine.store()); }), this,
              [this](const Result<void> &written) {
                  survey();
                  if (written)
                      return;
                  m_outcome = written.error().message;
                  m_failed = true;
                  emit outcomeChanged();
                  emit ended();
              });
}

} // namespace coppice
