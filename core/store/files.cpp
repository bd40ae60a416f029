#include "store/files.h"

#include "store/database.h"

#include <QDir>
#include <QTemporaryFile>

#include <SQLiteCpp/Backup.h>

namespace coppice {

void createPrivately(const QString &file) {
    constexpr QFile::Permissions ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
    const QString folder = QFileInfo(file).absolutePath();
    QDir().mkpath(QFileInfo(folder).path());
    QDir().mkdir(folder, ownerOnly | QFile::ExeOwner);
    QFile created(file);
    if (!created.open(QIODevice::WriteOnly | QIODevice::NewOnly, ownerOnly) && !created.exists())
        refuse(ErrorCode::Storage, u"Cannot create %1: %2."_s.arg(file, created.errorString()));
    // A store that was opened while it was read-only leaves its log behind read-only, which would keep it so.
    for (const QString &part : filesOfDatabase(file))
        if (part != file)
            QFile::setPermissions(part, QFile::permissions(file));
}

QStringList filesOfDatabase(const QString &file) {
    return {file + u"-wal"_s, file + u"-shm"_s, file};
}

void copyStore(Database &database, const QString &file) {
    if (QFileInfo::exists(file))
        refuse(ErrorCode::BadInput, u"%1 already exists. Choose another name for the backup."_s.arg(file));
    QTemporaryFile partial(QFileInfo(file).absoluteFilePath() + u".XXXXXX.partial"_s);
    if (!partial.open())
        refuse(ErrorCode::Storage, u"Cannot create %1: %2."_s.arg(file, partial.errorString()));
    const QString partialName = partial.fileName();
    valueOf(Database::guarded(file, [&] {
        SQLite::Database copy(partialName.toStdString(), SQLite::OPEN_READWRITE);
        SQLite::Backup backup(copy, database.connection());
        backup.executeStep();
        if (backup.getRemainingPageCount() > 0 || backup.getTotalPageCount() == 0)
            refuse(ErrorCode::Storage, u"The store is locked, and could not be copied. Try again."_s);
    }));
    if (!partial.rename(file))
        refuse(ErrorCode::Storage, u"Cannot create %1: %2."_s.arg(file, partial.errorString()));
    partial.setAutoRemove(false);
}

} // namespace coppice
