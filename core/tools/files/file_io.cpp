#include "tools/files/file_io.h"

#include "base/text.h"

#include <QDir>
#include <QSaveFile>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace coppice {

Result<void> openRegularFile(QFile &file) {
    const QString path = file.fileName();
    const QFileInfo info(path);
    if (!info.exists())
        return failure(ErrorCode::NotFound, u"%1 does not exist."_s.arg(path));
    if (!info.isFile())
        return failure(ErrorCode::BadInput, u"%1 is not a regular file."_s.arg(path));
    // Some files of /proc and /sys look regular and still block.
    const int descriptor = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0 || !file.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle))
        return failure(ErrorCode::BadInput, u"Cannot read %1: %2."_s.arg(path, qt_error_string()));
    return {};
}

Result<QByteArray> readWholeFile(const QString &path, qint64 mostBytes) {
    QFile file(path);
    return openRegularFile(file).and_then([&]() -> Result<QByteArray> {
        if (file.size() > mostBytes)
            return failure(ErrorCode::BadInput, u"%1 is too large: %2 bytes, and the limit is %3."_s.arg(
                                                    path, shortCount(file.size()), shortCount(mostBytes)));
        // Files of /proc claim to be empty, and some have no end.
        QByteArray bytes = file.size() > 0 ? file.readAll() : file.read(mostBytes + 1);
        bytes.squeeze();
        if (bytes.size() > mostBytes)
            return failure(ErrorCode::BadInput,
                           u"%1 is over the limit of %2 bytes."_s.arg(path, shortCount(mostBytes)));
        if (file.error() != QFile::NoError)
            return failure(ErrorCode::BadInput, u"Cannot read %1: %2."_s.arg(path, file.errorString()));
        return bytes;
    });
}

Result<void> writeWholeFile(const QString &path, const QByteArray &bytes) {
    struct stat old{};
    const bool existed = ::stat(QFile::encodeName(path).constData(), &old) == 0;
    if (existed && !S_ISREG(old.st_mode))
        return failure(ErrorCode::BadInput, u"%1 is not a regular file."_s.arg(path));
    QDir().mkpath(QFileInfo(path).path());

    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.flush()) {
        if (existed) {
            // Only root may give a file away, and for others the owner is already right.
            [[maybe_unused]] const int refused = ::fchown(file.handle(), old.st_uid, old.st_gid);
            ::fchmod(file.handle(), old.st_mode & ALLPERMS);
        }
        if (file.commit())
            return {};
    }
    return failure(ErrorCode::Storage, u"Cannot write %1: %2."_s.arg(path, file.errorString()));
}

Result<void> makeOwnersFolder(const QString &path) {
    if (QDir().mkpath(path) && QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        return {};
    return failure(ErrorCode::Storage, u"Cannot make the folder %1."_s.arg(path));
}

} // namespace coppice
