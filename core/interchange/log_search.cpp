#include "interchange/log_search.h"

#include "interchange/logs/log.h"

#include <QDirIterator>
#include <QMap>

#include <sys/stat.h>

namespace coppice {
namespace {

// QFileInfo's times pass through the time zone, which is slow over thousands of files.
std::optional<FoundLog> regularFileAt(const QString &path, bool wasNamed) {
    struct stat facts{};
    if (::stat(QFile::encodeName(path).constData(), &facts) != 0 || !S_ISREG(facts.st_mode))
        return std::nullopt;
    return FoundLog{path, facts.st_size, facts.st_mtim.tv_sec * 1'000'000'000 + facts.st_mtim.tv_nsec, wasNamed};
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
        if (const std::optional<FoundLog> file = regularFileAt(path, true)) {
            found.insert(path, *file);
            continue;
        }
        if (!QFileInfo(path).isDir() || !QDir(path).isReadable())
            return failure(ErrorCode::BadInput,
                           u"%1 is neither a plain file nor a folder that can be read."_s.arg(given));
        QDirIterator below(path, QDir::Files | QDir::Hidden,
                           QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
        while (below.hasNext()) {
            const QString each = below.next();
            if (isNamedAsLog(each) && !found.contains(each))
                if (const std::optional<FoundLog> file = regularFileAt(each, false))
                    found.insert(each, *file);
        }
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
