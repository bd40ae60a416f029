#include "ui/workspace/folders.h"

#include <QDir>

namespace coppice {

QString Folders::shown(const QString &path) {
    const QString home = QDir::homePath();
    return path == home || path.startsWith(home + u'/') ? u'~' + path.mid(home.size()) : path;
}

QString Folders::nameOf(const QString &path) {
    const QString name = path.section(u'/', -1, -1, QString::SectionSkipEmpty);
    return name.isEmpty() ? path : name;
}

QString Folders::existing(const QString &typed) {
    QString path = typed.trimmed();
    if (path == u"~" || path.startsWith(u"~/"))
        path.replace(0, 1, QDir::homePath());
    else if (path.startsWith(u"file:"))
        path = QUrl(path).toLocalFile();
    const QFileInfo folder(path);
    return folder.isDir() ? QDir::cleanPath(folder.absoluteFilePath()) : QString();
}

} // namespace coppice
