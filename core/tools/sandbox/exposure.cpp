#include "tools/sandbox/exposure.h"

#include "tools/instructions/skills.h"
#include "tools/sandbox/git_triggers.h"
#include "tools/sandbox/known_places.h"

#include <QDir>

#include <unistd.h>

namespace coppice {
namespace {

// Most files are nowhere near anything hidden, and this tells so far sooner than a whole Exposure.
bool isPlainFile(const QString &path, const WorkFolder &folder, const ToolSettings &settings) {
    const QString userHome = realPath(QDir::homePath());
    QStringList hidden = credentialPlaces(userHome) << folder.home.dataFolder << folder.home.configFolder;
    for (const QString &named : settings.hidden)
        hidden += QDir(folder.path).filePath(withHomeExpanded(named));
    return !path.startsWith(userHome + u"/."_s) && !path.startsWith("/proc/"_L1) &&
           std::ranges::none_of(hidden, [&](const QString &place) {
               return ::access(QFile::encodeName(place).constData(), F_OK) == 0 && isAtOrBelow(path, realPath(place));
           });
}

// Folders above the session's do not count, since a worktree may lie inside its bare repository.
bool belongsToGitState(const QString &file, const WorkFolder &folder) {
    for (QString above = file; above.size() > 1 && above != folder.path;) {
        above = QFileInfo(above).path();
        if (isGitState(QFile::encodeName(above).constData(), QFile::encodeName(file).constData()))
            return true;
    }
    return false;
}

} // namespace

Exposure::Exposure(const WorkFolder &folder, const ToolSettings &settings)
    : m_folder(folder), m_userHome(realPath(QDir::homePath())) {
    if (!isAtOrBelow(m_userHome, folder.path))
        set(m_userHome, Access::ReadOnly);
    hideUsersFiles();
    hideOwnFiles();
    set(folder.path, Access::Writable);
    const std::optional<Repository> repository = Repository::around(folder.path);
    if (repository)
        showRepository(*repository);

    for (const QString &toolchain : toolchainPlaces(m_userHome))
        reveal(toolchain);
    for (const QString &programs : qEnvironmentVariable("PATH").split(u':'))
        if (programs.startsWith(u'/') && !m_areas.contains(realPath(programs)))
            reveal(programs);
    for (const QString &skills : usersSkillFolders(folder.home))
        reveal(skills);

    obey(settings);
    if (repository)
        fixSubmodulesOf(repository->root);
}

void Exposure::hideUsersFiles() {
    const auto dotFiles = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot | QDir::NoSymLinks;
    for (const QString &name : QDir(m_userHome).entryList(dotFiles, QDir::NoSort))
        if (name.startsWith(u'.'))
            m_areas[QDir(m_userHome).filePath(name)] = Access::Hidden;
    for (const QString &place : credentialPlaces(m_userHome))
        set(place, Access::Hidden);
}

void Exposure::hideOwnFiles() {
    for (const QString &own : {m_folder.home.dataFolder, m_folder.home.configFolder}) {
        if (realPath(own) != m_folder.path) {
            set(own, Access::Hidden);
            continue;
        }
        const QString store = m_folder.home.storeFile();
        for (const QString &path :
             {store, store + u"-wal"_s, store + u"-shm"_s, m_folder.home.settingsFile(), m_folder.grantsFolder()})
            set(path, Access::Hidden);
    }
}

// Git runs what its state names, outside the sandbox too, and has too many such files to guard them one by one.
void Exposure::showRepository(const Repository &repository) {
    if (repository.root != m_folder.path)
        set(repository.root, Access::ReadOnly);
    set(repository.root + u"/.git"_s, Access::ReadOnly);
    set(repository.state, Access::ReadOnly);
}

void Exposure::obey(const ToolSettings &settings) {
    const auto open = [this](const QString &named) {
        const Result<Place> place = m_folder.locate(named);
        return place && !leadsThroughFoldersLink(named, m_folder) ? place->path : QString();
    };
    for (const QString &named : settings.readable)
        set(open(named), Access::ReadOnly);
    for (const QString &named : settings.writable) {
        if (const QString path = open(named); !path.isEmpty()) {
            set(path, Access::Writable);
            fix(path + u"/.git"_s, Access::ReadOnly);
        }
    }
    for (const QString &named : settings.hidden) {
        if (const Result<Place> place = m_folder.locate(named); place && QFile::exists(place->path)) {
            set(place->path, Access::Hidden);
            fixWayTo(place->path);
        }
    }
}

// `git status` enters each submodule, so none may be pointed elsewhere, moved aside or made anew.
void Exposure::fixSubmodulesOf(const QString &root) {
    fix(root + u"/.gitmodules"_s, Access::ReadOnly);
    for (const QString &submodule : submodulesIn(root)) {
        if (QDir(submodule).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
            fix(submodule, Access::ReadOnly);
        fixWayTo(submodule);
        fix(submodule + u"/.git"_s, Access::ReadOnly);
        fixSubmodulesOf(submodule);
    }
}

// Makes a writable `path` a mount of its own, which cannot be renamed or removed.
void Exposure::fix(const QString &path, Access access) {
    if (accessTo(path) == Access::Writable && !m_areas.contains(path) && !QFileInfo(path).isSymLink())
        set(path, access);
}

void Exposure::fixWayTo(const QString &path) {
    for (QString folder = path; folder.size() > 1; folder = QFileInfo(folder).path())
        fix(folder, Access::Writable);
}

void Exposure::set(const QString &path, Access access) {
    if (QFile::exists(path))
        m_areas[realPath(path)] = access;
}

void Exposure::reveal(const QString &path) {
    if (!QFile::exists(path))
        return;
    // A link that lies in a hidden folder is hidden with it, so its target is shown in its place.
    const QFileInfo link(path);
    const QString place = realPath(link.path()) + u'/' + link.fileName();
    const bool plantable = isAtOrBelow(place, m_folder.path) && m_areas.value(areaOf(place)) == Access::Writable;
    if (plantable || isAtOrBelow(path, m_folder.path) != isAtOrBelow(place, m_folder.path))
        return;
    for (const QString &shown : {place, realPath(path)})
        if (const QString area = areaOf(shown); !area.isEmpty() && m_areas[area] == Access::Hidden)
            m_areas[shown] = Access::ReadOnly;
}

QString Exposure::areaOf(const QString &path) const {
    QString area = path;
    while (area.size() > 1 && !m_areas.contains(area))
        area.truncate(std::max<qsizetype>(area.lastIndexOf(u'/'), 1));
    return m_areas.contains(area) ? area : QString();
}

Access Exposure::accessTo(const QString &path) const {
    const QString area = areaOf(path);
    const bool newDotFile = path.startsWith(m_userHome + u"/."_s) && area.size() <= m_userHome.size();
    const bool otherProcess = path.startsWith("/proc/"_L1) && path.count(u'/') > 2;
    return newDotFile || otherProcess ? Access::Hidden : m_areas.value(area, Access::ReadOnly);
}

bool leadsThroughFoldersLink(const QString &named, const WorkFolder &folder) {
    QString path = QDir::cleanPath(QDir(folder.path).filePath(withHomeExpanded(named)));
    for (; path.size() > 1; path = QFileInfo(path).path())
        if (const QFileInfo step(path); step.isSymLink() && isAtOrBelow(realPath(step.path()), folder.path))
            return true;
    return false;
}

bool isPrivateFile(const QString &path, const WorkFolder &folder, const ToolSettings &settings) {
    return !isPlainFile(path, folder, settings) && Exposure(folder, settings).accessTo(path) == Access::Hidden;
}

bool isProtectedFile(const QString &path, const WorkFolder &folder, const ToolSettings &settings) {
    const QStringList parts = QDir(folder.path).relativeFilePath(path).split(u'/');
    return parts.contains(".git"_L1) || parts.last() == ".mcp.json"_L1 || path.endsWith("/.coppice/settings.json"_L1) ||
           belongsToGitState(path, folder) ||
           (!isPlainFile(path, folder, settings) && Exposure(folder, settings).accessTo(path) != Access::Writable);
}

} // namespace coppice
