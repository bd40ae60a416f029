#include "tools/work_folder.h"

#include <QCryptographicHash>
#include <QDir>

#include <filesystem>

namespace coppice {

QString realPath(const QString &path) {
    constexpr int mostLinks = 40; // as the kernel has it
    QStringList rest = path.split(u'/', Qt::SkipEmptyParts);
    QString real;
    for (int links = 0; !rest.isEmpty();) {
        const QString part = rest.takeFirst();
        if (part == "."_L1)
            continue;
        if (part == ".."_L1) {
            real.truncate(real.lastIndexOf(u'/'));
            continue;
        }
        std::error_code notALink;
        const auto link = std::filesystem::read_symlink(QFile::encodeName(real + u'/' + part).toStdString(), notALink);
        if (notALink) {
            real += u'/' + part;
            continue;
        }
        if (++links > mostLinks)
            return {};
        if (link.is_absolute())
            real.clear();
        rest = QFile::decodeName(link.c_str()).split(u'/', Qt::SkipEmptyParts) + rest;
    }
    return real.isEmpty() ? u"/"_s : real;
}

bool isAtOrBelow(const QString &path, const QString &folder) {
    return !folder.isEmpty() && path.startsWith(folder) &&
           (path.size() == folder.size() || folder.endsWith(u'/') || path[folder.size()] == u'/');
}

QString withHomeExpanded(const QString &path) {
    return path == "~"_L1 || path.startsWith("~/"_L1) ? QDir::homePath() + path.mid(1) : path;
}

WorkFolder WorkFolder::of(const QString &folder, const Home &home) {
    return {folder.isEmpty() ? QString() : realPath(QDir(folder).absolutePath()), home};
}

QString WorkFolder::key() const {
    return QString::fromLatin1(QCryptographicHash::hash(path.toUtf8(), QCryptographicHash::Sha256).toHex().left(32));
}

Result<Place> WorkFolder::locate(const QString &named) const {
    if (named.isEmpty() || named.contains(QChar::Null))
        return failure(ErrorCode::BadToolCall, u"The path must name a file."_s);
    const QString expanded = withHomeExpanded(named);
    const QString real = realPath(expanded.startsWith(u'/') ? expanded : path + u'/' + expanded);
    if (real.isEmpty())
        return failure(ErrorCode::BadInput, u"%1 is a loop of symbolic links."_s.arg(named));
    const bool inside = isAtOrBelow(real, path);
    return Place{real, inside ? QDir(path).relativeFilePath(real) : real, inside};
}

} // namespace coppice
