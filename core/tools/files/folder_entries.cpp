#include "tools/files/folder_entries.h"

#include "base/hash.h"

#include <array>
#include <fcntl.h>
#include <string_view>

namespace coppice {

OpenFolder openFolder(int parent, const char *name) {
    const int descriptor = ::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return OpenFolder(descriptor < 0 ? nullptr : ::fdopendir(descriptor));
}

void forEachEntry(DIR *folder, const std::function<void(const char *, bool)> &visit) {
    while (const dirent *entry = ::readdir(folder)) {
        if (const std::string_view name = entry->d_name; name == "." || name == "..")
            continue;
        struct stat status{};
        if (entry->d_type == DT_UNKNOWN)
            ::fstatat(::dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW);
        visit(entry->d_name, entry->d_type == DT_DIR || S_ISDIR(status.st_mode));
    }
}

quint64 stampOf(const struct stat &status, qint64 lookBeganAt) {
    const qint64 tickMs = status.st_ctim.tv_nsec % 10'000'000 == 0 ? 2000 : 20; // of the file system's clock
    if ((status.st_ctim.tv_sec * 1000) + (status.st_ctim.tv_nsec / 1'000'000) + tickMs >= lookBeganAt)
        return 0;
    const std::array<qint64, 7> facts{status.st_size,        status.st_mode,         qint64(status.st_ino),
                                      status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                                      status.st_ctim.tv_nsec};
    return Hash::of({reinterpret_cast<const char *>(facts.data()), sizeof facts}).low;
}

} // namespace coppice
