#include "interchange/log_search.h"

#include "interchange/logs/log.h"

#include <QDir>
#include <QMap>
#include <QSet>

#include <array>

#include <fts.h>
#include <sys/stat.h>

namespace coppice {
namespace {

// Follows links, and enters each folder once. QDirIterator takes five times as long, which is a tenth of a report.
void addLogsAt(const QString &root, QMap<QString, FoundLog> &found) {
    QByteArray name = QFile::encodeName(root);
    const std::array<char *, 2> roots{name.data(), nullptr};
    const std::unique_ptr<FTS, decltype(&fts_close)> walk(fts_open(roots.data(), FTS_LOGICAL, nullptr), fts_close);
    QSet<std::pair<dev_t, ino_t>> entered;
    while (FTSENT *entry = walk ? fts_read(walk.get()) : nullptr) {
        const struct stat &facts = *entry->fts_statp;
        if (entry->fts_info == FTS_D) {
            if (entered.contains({facts.st_dev, facts.st_ino}))
                fts_set(walk.get(), entry, FTS_SKIP);
            entered.insert({facts.st_dev, facts.st_ino});
        }
        if (entry->fts_info != FTS_F)
            continue;
        const QString path = QFile::decodeName(entry->fts_path);
        if (const bool wasNamed = entry->fts_level == FTS_ROOTLEVEL;
            wasNamed || (isNamedAsLog(path) && !found.contains(path)))
            found.insert(path,
                         {path, facts.st_size, facts.st_mtim.tv_sec * 1'000'000'000 + facts.st_mtim.tv_nsec, wasNamed});
    }
}

QString variableOr(const char *name, const QString &fallback) {
    return qEnvironmentVariableIsEmpty(name) ? fallback : qEnvironmentVariable(name);
}

} // namespace

bool isNamedAsLog(QStringView path) {
    return path.endsWith(u".jsonl") || path.endsWith(u".jsonl.zst");
}

Result<QList<FoundLog>> findLogs(const QStringList &paths) {
    QMap<QString, FoundLog> found;
    for (const QString &given : paths) {
        const QString path = QFileInfo(given).canonicalFilePath();
        if (path.isEmpty())
            return failure(ErrorCode::NotFound, u"There is no file or folder %1."_s.arg(given));
        if (const QFileInfo info(path); !info.isFile() && !(info.isDir() && QDir(path).isReadable()))
            return failure(ErrorCode::BadInput,
                           u"%1 is neither a plain file nor a folder that can be read."_s.arg(given));
        addLogsAt(path, found);
    }
    return found.values();
}

QString noLogsIn(const QStringList &paths) {
    return u"There is no log of pi, Claude Code, Codex or Coppice in %1. In a folder, their names end in .jsonl."_s.arg(
        paths.join(u", "));
}

QList<LogFolder> usualLogFolders() {
    using enum logs::Format;
    const QString home = QDir::homePath();
    const QString pi = variableOr("PI_CODING_AGENT_DIR", home + u"/.pi/agent"_s);
    const QString config = variableOr("XDG_CONFIG_HOME", home + u"/.config"_s);
    const QString codex = variableOr("CODEX_HOME", home + u"/.codex"_s);
    const std::initializer_list<std::pair<logs::Format, QString>> usual{
        {Pi, variableOr("PI_CODING_AGENT_SESSION_DIR", pi + u"/sessions"_s)},
        {Claude, variableOr("CLAUDE_CONFIG_DIR", home + u"/.claude"_s) + u"/projects"_s},
        {Claude, variableOr("CLAUDE_CONFIG_DIR", config + u"/claude"_s) + u"/projects"_s},
        {Codex, codex + u"/sessions"_s},
        {Codex, codex + u"/archived_sessions"_s}};

    QList<LogFolder> folders;
    for (const auto &[format, path] : usual) {
        const QString real = QFileInfo(path).canonicalFilePath();
        if (QFileInfo(real).isDir() && std::ranges::find(folders, real, &LogFolder::path) == folders.end())
            folders += {nameOf(format), real};
    }
    return folders;
}

} // namespace coppice
