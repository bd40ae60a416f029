#include "checkpoints/disk.h"

#include "tools/files/file_io.h"

#include <QScopeGuard>

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace coppice {
namespace {

tl::unexpected<Error> diskFailure(const char *verb, const QByteArray &path, const QString &cause = qt_error_string()) {
    return failure(ErrorCode::Storage,
                   u"Cannot %1 %2: %3."_s.arg(QLatin1StringView(verb), QFile::decodeName(path), cause));
}

bool leadsThroughLink(const QByteArray &folder, const QByteArray &path) {
    struct stat status{};
    for (qsizetype end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1))
        if (::lstat((folder + '/' + path.left(end)).constData(), &status) == 0 && S_ISLNK(status.st_mode))
            return true;
    return false;
}

QByteArray draftOf(const QByteArray &path) {
    return path.left(path.lastIndexOf('/')) + "/.coppice-" + Hash::of(path).toHex().left(12);
}

bool createDiskFile(const QByteArray &path, const DiskFile &file) {
    if (S_ISLNK(file.mode))
        return ::symlink(file.bytes.constData(), path.constData()) == 0;
    const int descriptor = ::open(path.constData(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    QFile device;
    return descriptor >= 0 && device.open(descriptor, QIODevice::WriteOnly, QFile::AutoCloseHandle) &&
           device.write(file.bytes) == file.bytes.size() && device.flush() &&
           ::fchmod(descriptor, file.mode & ACCESSPERMS) == 0;
}

Result<void> removeFileIn(const QByteArray &folder, QByteArray path) {
    if (::unlink((folder + '/' + path).constData()) != 0 && errno != ENOENT)
        return diskFailure("remove", folder + '/' + path);
    do
        path.truncate(path.lastIndexOf('/'));
    while (!path.isEmpty() && ::rmdir((folder + '/' + path).constData()) == 0);
    return {};
}

} // namespace

Result<DiskFile> readDiskFile(const QByteArray &path, qint64 mostBytes) {
    struct stat status{};
    if (::lstat(path.constData(), &status) != 0)
        return errno == ENOENT || errno == ENOTDIR ? Result<DiskFile>() : diskFailure("read", path);
    if (S_ISDIR(status.st_mode))
        return DiskFile();
    if (S_ISLNK(status.st_mode)) {
        std::error_code error;
        const auto target = std::filesystem::read_symlink(path.constData(), error);
        return error ? diskFailure("read", path) : Result<DiskFile>({target.c_str(), status.st_mode});
    }
    if (!S_ISREG(status.st_mode))
        return diskFailure("read", path, u"it is not a regular file"_s);
    if (status.st_size > mostBytes)
        return diskFailure("keep a copy of", path, u"it is over %1 MB"_s.arg(mostBytes >> 20));

    const int descriptor = ::open(path.constData(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    QFile device;
    if (descriptor < 0 || !device.open(descriptor, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle))
        return diskFailure("read", path);
    const QByteArray bytes = device.read(status.st_size);
    if (device.error() != QFile::NoError)
        return diskFailure("read", path, device.errorString());
    return DiskFile{bytes, status.st_mode & (S_IFMT | ACCESSPERMS)};
}

Result<DiskFile> readFileIn(const QByteArray &folder, const QByteArray &path) {
    return leadsThroughLink(folder, path) ? DiskFile() : readDiskFile(folder + '/' + path, largestWholeFile);
}

Result<void> writeFileIn(const QByteArray &folder, const QByteArray &path, const DiskFile &file) {
    const QByteArray whole = folder + '/' + path;
    if (leadsThroughLink(folder, path))
        return diskFailure("write", whole, u"a folder on the way to it is now a symbolic link"_s);
    if (file.mode == 0)
        return removeFileIn(folder, path);

    const QByteArray parent = whole.left(whole.lastIndexOf('/'));
    std::error_code reportedByTheWrite;
    std::filesystem::create_directories(parent.constData(), reportedByTheWrite);
    const QByteArray draft = draftOf(whole);
    const auto tidy = qScopeGuard([&] { ::unlink(draft.constData()); });
    ::unlink(draft.constData());
    if (!createDiskFile(draft, file))
        return diskFailure("write", whole);
    if (struct stat old{}; ::lstat(whole.constData(), &old) == 0) {
        // Only root may give a file away, and for others the owner is already right.
        [[maybe_unused]] const int refused = ::lchown(draft.constData(), old.st_uid, old.st_gid);
        if (S_ISDIR(old.st_mode))
            ::rmdir(whole.constData());
    }
    if (::rename(draft.constData(), whole.constData()) != 0)
        return diskFailure("write", whole);
    return {};
}

void removeDraftIn(const QByteArray &folder, const QByteArray &path) {
    if (!leadsThroughLink(folder, path))
        ::unlink(draftOf(folder + '/' + path).constData());
}

Result<FileVersion> keepFile(const CheckpointStore &store, const DiskFile &file) {
    if (file.mode == 0)
        return FileVersion();
    return store.keep(file.bytes).map([&](const Hash &hash) { return FileVersion{hash, file.mode}; });
}

Result<DiskFile> keptFile(const CheckpointStore &store, const FileVersion &version) {
    if (!version.exists())
        return DiskFile();
    return store.content(version.content).map([&](const QByteArray &bytes) { return DiskFile{bytes, version.mode}; });
}

} // namespace coppice
