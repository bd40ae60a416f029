#include "interchange/watched_folders.h"

#include <QFileInfo>

namespace coppice {
namespace {

const QString watchedFact = u"import.folders"_s;

} // namespace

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
