#include "checkpoints/restore.h"

#include <QFile>

namespace coppice {

QList<FileChange> conflictsIn(const QList<RestoredFile> &files) {
    QList<FileChange> conflicts;
    for (const RestoredFile &file : files)
        if (file.handEdit == RestoredFile::HandEdit::Conflict)
            conflicts += file.change;
    return conflicts;
}

QString verbOf(const FileChange &change) {
    if (!change.before.exists())
        return u"create"_s;
    return change.after.exists() ? u"change"_s : u"remove"_s;
}

QString shownPath(const QByteArray &path) {
    return QFile::decodeName(path).replace(u'\n', u'␤');
}

QString Restored::words() const {
    const QString count = files == 1 ? u"1 file"_s : u"%1 files"_s.arg(files);
    if (undone)
        return u"Undid the restore of %1."_s.arg(count);
    if (conflicts > 0)
        return u"Restored %1, and left %2 untouched."_s.arg(count).arg(conflicts);
    return u"Restored %1."_s.arg(count);
}

} // namespace coppice
