#include "../records/records.h"
#include "problems.h"

#include "interchange/importer.h"
#include "interchange/log_search.h"
#include "interchange/watched_folders.h"
#include "settings/settings.h"

#include <atomic>
#include <csignal>
#include <cstdio>

#include <unistd.h>

namespace coppice::cli {
namespace {

std::atomic<bool> importInterrupted = false;

void describeImport(QCommandLineParser &parser) {
    parser.addPositionalArgument(u"PATH..."_s,
                                 u"Log files or folders. By default, the usual folders of pi, Claude Code "
                                 u"and Codex, and those that are watched."_s);
    parser.addOption({u"watch"_s, u"Have the window check these folders for new logs at each start."_s});
    addJsonOption(parser);
}

QStringList defaultImportPaths(const Store &store) {
    QStringList paths = presentWatchedFolders(store);
    for (const LogFolder &folder : usualLogFolders())
        paths += folder.path;
    return paths;
}

QByteArray summaryAsJson(const ImportSummary &summary) {
    JsonWriter json;
    const auto writeIds = [&](const char *name, const QList<SessionId> &sessions) {
        json.key(name).array([&] {
            for (const SessionId session : sessions)
                json.value(QByteArray::number(session));
        });
    };
    json.object([&] {
        json.field("files", summary.files).field("unchanged_files", summary.unchangedFiles);
        writeIds("new_sessions", summary.newSessions);
        writeIds("grown_sessions", summary.grownSessions);
        json.field("entries", summary.entries)
            .field("requests", summary.requests)
            .field("cancelled", summary.cancelled);
        writeObjects(json.key("problems"), summary.problems, [&](const logs::Problem &problem) {
            json.field("path", problem.path).field("line", problem.line);
            json.field("message", problem.message).field("count", problem.count);
        });
    });
    return json.bytes();
}

Result<ImportSummary> importInTerminal(const Store &store, const Settings &settings, const QStringList &paths) {
    ImportJob job{paths, std::bind_front(&Settings::pricesOf, &settings), [] { return importInterrupted.load(); }};
    const bool showsProgress = isatty(STDERR_FILENO) == 1;
    if (showsProgress)
        job.progressed = [](qint64 done, qint64 bytes) {
            std::fprintf(stderr, "\rImporting: %lld of %lld MB", done / 1'000'000, bytes / 1'000'000);
        };
    std::signal(SIGINT, [](int) {
        importInterrupted = true;
        std::signal(SIGINT, SIG_DFL);
    });
    Result<ImportSummary> summary = importLogs(store, job);
    if (showsProgress)
        std::fputs("\r\033[K", stderr);
    return summary;
}

Result<void> importWith(const Store &store, const Settings &settings, const QCommandLineParser &parser) {
    const QStringList paths =
        parser.positionalArguments().isEmpty() ? defaultImportPaths(store) : parser.positionalArguments();
    if (paths.isEmpty())
        return failure(ErrorCode::Usage,
                       u"pi, Claude Code and Codex have no logs in their usual folders. Name a file or a folder."_s);
    const Result<ImportSummary> summary = importInTerminal(store, settings, paths);
    if (!summary)
        return failure(summary.error());
    if (wantsJson(parser)) {
        print(summaryAsJson(*summary) + '\n');
    } else {
        warnOf(summary->problems);
        if (summary->foundLogs())
            print(summary->toString().toUtf8() + '\n');
    }
    if (summary->cancelled)
        return failure(ErrorCode::Cancelled, u"The import was stopped."_s);
    if (parser.isSet(u"watch"_s))
        return watchFolders(store, paths);
    return summary->foundLogs()
               ? Result<void>()
               : failure(ErrorCode::BadInput, summary->files > 0 ? summary->toString() : noLogsIn(paths));
}

Result<void> runImport(const QCommandLineParser &parser) {
    return loadSettings(Home::fromEnvironment()).and_then([&](const Settings &settings) {
        return openStore().and_then([&](const Store &store) { return importWith(store, settings, parser); });
    });
}

const Registration importCommand({u"import"_s, u"Bring in sessions of pi, Claude Code, Codex or Coppice."_s,
                                  describeImport, runImport, Subcommand::Takes::Arguments});

} // namespace
} // namespace coppice::cli
