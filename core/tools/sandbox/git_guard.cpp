#include "tools/sandbox/git_guard.h"

#include "tools/sandbox/git_triggers.h"

#include <QFile>
#include <QUuid>

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

namespace coppice {
namespace {

namespace fs = std::filesystem;

// What one folder holds that leads to a repository.
struct GitTraces {
    QByteArrayList folders;
    bool hasPointer = false; // a .git that is no folder
    bool hasHead = false;
};

GitTraces tracesIn(const QByteArray &folder) {
    DIR *entries = ::opendir(folder.constData());
    // Git needs only to enter a folder, so one that cannot be listed must not hide a repository.
    if (std::error_code error; !entries && ::access(folder.constData(), X_OK) == 0) {
        fs::permissions(folder.constData(), fs::perms::owner_read, fs::perm_options::add, error);
        entries = ::opendir(folder.constData());
    }
    GitTraces traces;
    if (!entries)
        return traces;
    while (const dirent *entry = ::readdir(entries)) {
        const QByteArrayView name(entry->d_name, qstrlen(entry->d_name));
        struct stat status{};
        if (entry->d_type == DT_UNKNOWN)
            ::lstat((folder + '/' + entry->d_name).constData(), &status);
        if (entry->d_type != DT_DIR && !S_ISDIR(status.st_mode)) {
            traces.hasPointer |= qstricmp(entry->d_name, ".git") == 0;
            traces.hasHead |= qstricmp(entry->d_name, "HEAD") == 0;
        } else if (name != "." && name != "..") {
            traces.folders += folder + '/' + entry->d_name;
        }
    }
    ::closedir(entries);
    return traces;
}

bool isBareState(const QByteArray &folder) {
    const auto has = [&](const char *name) { return ::access((folder + name).constData(), F_OK) == 0; };
    return has("/commondir") || (has("/objects") && has("/refs"));
}

quint64 inodeBehind(const QByteArray &git) {
    struct stat status{};
    if (::stat(stateBehind(git.constData()).c_str(), &status) != 0)
        ::lstat(git.constData(), &status);
    return status.st_ino;
}

} // namespace

GitGuard::GitGuard(const WorkFolder &folder, const ToolSettings &settings)
    : m_folder(QFile::encodeName(folder.path)), m_exposure(folder, settings) {
    walk(m_folder, [this](const QByteArray &git) { guardIfUsers(git); });
}

// No command leaves a trigger, so a repository that has one is the user's. Editors run git by themselves in those near
// the top. The rest are such as builds clone and remove.
void GitGuard::guardIfUsers(const QByteArray &git) {
    const bool hasTriggers = !gitTriggersOf(git.constData(), m_folder.constData()).empty();
    const bool isNearTheTop = git.endsWith("/.git") && git.count('/') <= m_folder.count('/') + 2 && git.isValidUtf8();
    if (!hasTriggers && !isNearTheTop)
        return;
    std::error_code error;
    const fs::file_status kind = fs::symlink_status(git.constData(), error);
    if (hasTriggers || fs::is_directory(kind))
        m_guardedInodes += inodeBehind(git);
    QByteArray nameable = git;
    while (!nameable.isValidUtf8())
        nameable.truncate(nameable.lastIndexOf('/'));
    if (!fs::is_symlink(kind))
        m_readOnly += QFile::decodeName(nameable);
}

QStringList GitGuard::disarmOthers() const {
    QStringList report;
    walk(m_folder, [&](const QByteArray &git) {
        if (m_guardedInodes.contains(inodeBehind(git)))
            return;
        for (const fs::path &trigger : gitTriggersOf(git.constData(), m_folder.constData())) {
            const QByteArray mark = ".disarmed-" + QUuid::createUuid().toByteArray(QUuid::Id128).left(8);
            const QString shown = QFile::decodeName(trigger.lexically_relative(m_folder.constData()).c_str());
            std::error_code error;
            fs::permissions(trigger.parent_path(), fs::perms::owner_write, fs::perm_options::add, error);
            fs::rename(trigger, trigger.native() + mark.constData(), error);
            report += error ? u"%1 could not be renamed: tell the user to check it before they run git."_s.arg(shown)
                            : u"%1 was renamed to %1%2."_s.arg(shown, QLatin1StringView(mark));
        }
    });
    return report;
}

// Visits each .git where a command can write, and each folder that git would take for a bare repository.
void GitGuard::walk(const QByteArray &folder, const std::function<void(const QByteArray &)> &visit) const {
    if (m_exposure.areas().value(QFile::decodeName(folder), Access::Writable) != Access::Writable)
        return;
    const GitTraces traces = tracesIn(folder);
    if (folder.endsWith("/.git") || (traces.hasHead && isBareState(folder))) {
        visit(folder);
        if (m_guardedInodes.contains(inodeBehind(folder)))
            return;
    }
    if (traces.hasPointer)
        visit(folder + "/.git");
    for (const QByteArray &below : traces.folders)
        walk(below, visit);
}

} // namespace coppice
