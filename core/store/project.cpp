#include "store/project.h"

#include "base/text.h"

#include <QDir>
#include <QFile>

namespace coppice {
namespace {

QString firstLineOf(const QString &path) {
    QFile file(path);
    constexpr qint64 longestPath = 4096;
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readLine(longestPath)).trimmed() : QString();
}

// A worktree's .git is a file that names its own git folder, whose "commondir" leads to the repository's.
QString repositoryAt(const QDir &top) {
    const QString link = firstLineOf(top.filePath(u".git"_s));
    if (!link.startsWith(u"gitdir: "))
        return top.path();
    const QDir own(top.filePath(link.section(u' ', 1)));
    const QString common = firstLineOf(own.filePath(u"commondir"_s));
    if (common.isEmpty())
        return top.path();
    const QString shared = QDir::cleanPath(own.filePath(common));
    return shared.endsWith(u"/.git") ? QFileInfo(shared).path() : shared;
}

} // namespace

QString projectOf(const QString &folder) {
    // Claude Code removes its worktrees when it is done with them, but their path still names the repository.
    if (const qsizetype at = folder.indexOf(u"/.claude/worktrees/"); at > 0)
        return projectOf(folder.first(at));
    if (!QDir::isAbsolutePath(folder))
        return folder;
    QString real = QFileInfo(folder).canonicalFilePath();
    if (real.isEmpty())
        return QDir::cleanPath(folder);
    for (QDir above(real);;) {
        if (above.exists(u".git"_s))
            return repositoryAt(above);
        if (!above.cdUp())
            return real;
    }
}

} // namespace coppice
