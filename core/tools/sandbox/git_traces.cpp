#include "tools/sandbox/git_traces.h"

#include "tools/files/folder_entries.h"

#include <fcntl.h>
#include <unistd.h>

namespace coppice {
namespace {

GitTraces listTraces(const QByteArray &folder, mode_t mode) {
    OpenFolder entries = openFolder(AT_FDCWD, folder.constData());
    // Git needs only to enter a folder, so one that cannot be listed must not hide a repository.
    if (!entries && errno == EACCES && ::access(folder.constData(), X_OK) == 0 &&
        ::chmod(folder.constData(), (mode & ALLPERMS) | S_IRUSR) == 0)
        entries = openFolder(AT_FDCWD, folder.constData());
    GitTraces traces;
    if (entries)
        forEachEntry(entries.get(), [&](const char *name, bool isFolder) {
            if (isFolder)
                traces.folders += folder + '/' + name;
            traces.hasPointer |= !isFolder && qstricmp(name, ".git") == 0;
            traces.hasHead |= !isFolder && qstricmp(name, "HEAD") == 0;
        });
    return traces;
}

} // namespace

GitTraces GitTracer::tracesIn(const QByteArray &folder) {
    struct stat status{};
    if (::lstat(folder.constData(), &status) != 0)
        return {};
    const quint64 stamp = stampOf(status, m_beganAt);
    Seen &seen = m_seen[folder];
    if (stamp == 0 || stamp != seen.stamp)
        seen = {stamp, listTraces(folder, status.st_mode)};
    return seen.traces;
}

} // namespace coppice
