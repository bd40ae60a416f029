#include "tools/sandbox/git_guard.h"

#include "tools/sandbox/git_triggers.h"

#include <QFile>
#include <QUuid>

#include <sys/stat.h>

namespace coppice {
namespace {

namespace fs = std::filesystem;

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
    const fs::path state = stateBehind(git.constData());
    const bool pointsAside = !fs::is_directory(kind) && liesIn(state, m_folder.constData()) && isGitState(state) &&
                             std::ranges::find(state, fs::path(".git")) == state.end();
    if (hasTriggers || pointsAside || fs::is_directory(kind))
        m_guardedInodes += inodeBehind(git);
    if (!fs::is_symlink(kind))
        keepReadOnly(git);
    if (pointsAside)
        keepReadOnly(state.c_str());
}

// Where Qt cannot name it, the nearest folder above that it can.
void GitGuard::keepReadOnly(QByteArray path) {
    while (!path.isValidUtf8())
        path.truncate(path.lastIndexOf('/'));
    m_readOnly += QFile::decodeName(path);
}

QStringList GitGuard::disarmOthers() {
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
void GitGuard::walk(const QByteArray &folder, const std::function<void(const QByteArray &)> &visit) {
    if (m_exposure.areas().value(QFile::decodeName(folder), Access::Writable) != Access::Writable)
        return;
    const GitTraces traces = m_tracer.tracesIn(folder);
    if (folder.endsWith("/.git") || (traces.hasHead && isGitState(folder.constData()))) {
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
