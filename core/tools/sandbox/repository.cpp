#include "tools/sandbox/repository.h"

#include "tools/files/file_io.h"
#include "tools/work_folder.h"

#include <QDir>
#include <QRegularExpression>

namespace coppice {
namespace {

// A ".git" file can name any folder at all, so it counts only if that folder names it back.
std::optional<Repository> linkedFrom(const QString &root) {
    const QString state = pathNamedIn(root + u"/.git"_s, u"gitdir:"_s);
    if (state.isEmpty())
        return {};
    const QString shared = realPath(state + u"/../.."_s);
    if (pathNamedIn(state + u"/gitdir"_s, {}) == root + u"/.git"_s &&
        QFileInfo(state).path() == shared + u"/worktrees"_s && QFile::exists(shared + u"/HEAD"_s))
        return Repository{root, state, shared};
    if (pathNamedIn(state + u"/config"_s, uR"(worktree\s*=)"_s) == root)
        return Repository{root, state, state};
    return {};
}

} // namespace

QString pathNamedIn(const QString &file, const QString &label) {
    const QRegularExpression line(uR"(^\s*%1\s*(\S.*?)\s*$)"_s.arg(label), QRegularExpression::MultilineOption);
    const QString named = line.match(QFile::decodeName(readWholeFile(file, 1 << 20).value_or(""))).captured(1);
    return named.isEmpty() ? named : realPath(QFileInfo(file).dir().absoluteFilePath(named));
}

std::optional<Repository> Repository::around(const QString &folder) {
    const QString home = realPath(QDir::homePath());
    for (QString root = folder; root.size() > 1; root = QFileInfo(root).path()) {
        const QFileInfo git(root + u"/.git"_s);
        if ((root == home && root != folder) || git.isSymLink())
            break;
        if (git.isDir())
            return Repository{root, git.filePath(), git.filePath()};
        if (git.isFile())
            return linkedFrom(root);
    }
    return {};
}

} // namespace coppice
