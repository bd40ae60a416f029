#include "tools/sandbox/repository.h"

#include "tools/files/file_io.h"
#include "tools/work_folder.h"

#include <QDir>
#include <QRegularExpression>

namespace coppice {
namespace {

// What follows `label` on the lines of `file`.
QStringList valuesIn(const QString &file, const QString &label) {
    const QRegularExpression line(uR"(^\s*%1\s*(\S.*?)\s*$)"_s.arg(label), QRegularExpression::MultilineOption);
    const QString text = QFile::decodeName(readWholeFile(file, 1 << 20).value_or(""));
    QStringList values;
    for (const QRegularExpressionMatch &match : line.globalMatch(text))
        values += match.captured(1);
    return values;
}

QString pathNamedIn(const QString &file, const QString &label) {
    const QString named = valuesIn(file, label).value(0);
    return named.isEmpty() ? named : realPath(QFileInfo(file).dir().absoluteFilePath(named));
}

// A ".git" file can name any folder at all, so it counts only if that folder names it back.
std::optional<Repository> linkedFrom(const QString &root) {
    const QString state = pathNamedIn(root + u"/.git"_s, u"gitdir:"_s);
    if (state.isEmpty())
        return {};
    const QString shared = realPath(state + u"/../.."_s);
    if (pathNamedIn(state + u"/gitdir"_s, {}) == root + u"/.git"_s &&
        QFileInfo(state).path() == shared + u"/worktrees"_s && QFile::exists(shared + u"/HEAD"_s))
        return Repository{root, shared};
    if (pathNamedIn(state + u"/config"_s, uR"(worktree\s*=)"_s) == root)
        return Repository{root, state};
    return {};
}

} // namespace

QStringList submodulesIn(const QString &root) {
    QStringList folders;
    for (const QString &name : valuesIn(root + u"/.gitmodules"_s, uR"(path\s*=)"_s))
        if (const QString folder = root + u'/' + name; realPath(folder) == folder && QFileInfo(folder).isDir())
            folders += folder;
    return folders;
}

std::optional<Repository> Repository::around(const QString &folder) {
    const QString home = realPath(QDir::homePath());
    for (QString root = folder; root.size() > 1; root = QFileInfo(root).path()) {
        const QFileInfo git(root + u"/.git"_s);
        if ((root == home && root != folder) || git.isSymLink())
            break;
        if (git.isDir())
            return Repository{root, git.filePath()};
        if (git.isFile())
            return linkedFrom(root);
    }
    return {};
}

} // namespace coppice
