#include "checkpoints/copies.h"

#include "base/hash.h"

#include <QFile>

#include <sys/file.h>

namespace coppice {
namespace {

Result<CopiesLock> lockCopies(const QString &file, int operation) {
    auto lock = std::make_shared<QFile>(file + u".lock"_s);
    if (lock->open(QIODevice::ReadWrite) && ::flock(lock->handle(), operation) == 0)
        return lock;
    if (errno == EWOULDBLOCK)
        return failure(ErrorCode::Locked, u"A session is at work in the folder."_s);
    return failure(ErrorCode::Storage, u"Cannot lock %1: %2."_s.arg(lock->fileName(), qt_error_string()));
}

} // namespace

QString checkpointsFolder(const Home &home) {
    return home.dataFolder + u"/checkpoints"_s;
}

QString checkpointsFile(const Home &home, const QString &folder) {
    return checkpointsFolder(home) + u'/' + QString::fromLatin1(Hash::of(folder.toUtf8()).toHex()) + u".db"_s;
}

Result<CopiesLock> shareCopies(const QString &file) {
    return lockCopies(file, LOCK_SH);
}

Result<CopiesLock> claimCopies(const QString &file) {
    return lockCopies(file, LOCK_EX | LOCK_NB);
}

} // namespace coppice
