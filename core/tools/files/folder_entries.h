#pragma once

#include <QtGlobal>

#include <dirent.h>
#include <functional>
#include <memory>
#include <sys/stat.h>

// For walks over whole trees, where QDir is too slow and loses names that are not UTF-8.
namespace coppice {

struct FolderCloser {
    void operator()(DIR *folder) const { ::closedir(folder); }
};
using OpenFolder = std::unique_ptr<DIR, FolderCloser>;

// Never a link. On failure it is null, and errno tells why.
OpenFolder openFolder(int parent, const char *name);
void forEachEntry(DIR *folder, const std::function<void(const char *name, bool isFolder)> &visit);

// Differs after any change to a file, or to the names in a folder. It is 0 if the last change came so shortly before
// `lookBeganAt`, in milliseconds since 1970, that another might not show.
quint64 stampOf(const struct stat &status, qint64 lookBeganAt);

} // namespace coppice
