#include "tools/sandbox/exposure.h"

#include "tools/instructions/skills.h"
#include "tools/sandbox/repository.h"

#include <QDir>

#include <unistd.h>

namespace coppice {
namespace {

// No list of the places where programs keep credentials is ever complete. So every dot-file of the user's home is
// hidden, and these, which builds need, are shown again.
constexpr std::array toolchains{".asdf",
                                ".bun",
                                ".cabal/packages",
                                ".cabal/store",
                                ".cache/ms-playwright",
                                ".cache/pypoetry/virtualenvs",
                                ".cargo/bin",
                                ".cargo/config.toml",
                                ".cargo/git",
                                ".cargo/registry",
                                ".conda/envs",
                                ".config/git/attributes",
                                ".config/git/config",
                                ".config/git/ignore",
                                ".deno",
                                ".gem/ruby",
                                ".ghcup",
                                ".gitconfig",
                                ".gitignore",
                                ".gitignore_global",
                                ".local/bin",
                                ".local/include",
                                ".local/lib",
                                ".local/pipx",
                                ".local/share/fnm",
                                ".local/share/mise",
                                ".local/share/pipx",
                                ".local/share/pnpm",
                                ".local/share/uv/python",
                                ".local/share/uv/tools",
                                ".local/share/virtualenvs",
                                ".m2/repository",
                                ".nuget/packages",
                                ".nvm",
                                ".opam",
                                ".pyenv",
                                ".rbenv",
                                ".rustup",
                                ".rvm",
                                ".sdkman",
                                ".tool-versions",
                                ".virtualenvs",
                                ".volta"};

// Hidden also where they are links to somewhere else.
constexpr std::array credentials{".aws",    ".azure", ".config", ".docker", ".git-credentials",
                                 ".gnupg",  ".kube",  ".netrc",  ".npmrc",  ".password-store",
                                 ".pypirc", ".ssh",   "snap"};
constexpr std::array systemCredentials{"/etc/gshadow", "/etc/gshadow-", "/etc/shadow",
                                       "/etc/shadow-", "/etc/ssh",      "/etc/ssl/private"};
constexpr std::array credentialVariables{"AWS_SHARED_CREDENTIALS_FILE",
                                         "GNUPGHOME",
                                         "GOOGLE_APPLICATION_CREDENTIALS",
                                         "KUBECONFIG",
                                         "XDG_CONFIG_HOME",
                                         "XDG_DATA_HOME"};

QStringList credentialPlaces(const QString &userHome) {
    QStringList places;
    for (const char *name : credentials)
        places += userHome + u'/' + QLatin1StringView(name);
    for (const char *path : systemCredentials)
        places += QLatin1StringView(path);
    for (const char *name : credentialVariables)
        if (const QString path = qEnvironmentVariable(name); path.startsWith(u'/') && !path.startsWith("/dev/"_L1))
            places += path;
    return places;
}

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

} // namespace

Exposure::Exposure(const WorkFolder &folder, const ToolSettings &settings)
    : m_folder(folder), m_userHome(realPath(QDir::homePath())) {
    if (!isAtOrBelow(m_userHome, folder.path))
        set(m_userHome, Access::ReadOnly);
    hideUsersFiles();
    hideOwnFiles();
    set(folder.path, Access::Writable);
    exposeRepository();

    for (const char *name : toolchains)
        reveal(m_userHome + u'/' + QLatin1StringView(name));
    for (const QString &programs : qEnvironmentVariable("PATH").split(u':'))
        if (programs.startsWith(u'/') && !m_areas.contains(realPath(programs)))
            reveal(programs);
    for (const QString &skills : usersSkillFolders(folder.home))
        reveal(skills);

    for (const auto &[paths, access] : {std::pair{settings.readable, Access::ReadOnly},
                                        {settings.writable, Access::Writable},
                                        {settings.hidden, Access::Hidden}})
        for (const QString &named : paths)
            if (const Result<Place> place = folder.locate(named))
                set(place->path, access);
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

void Exposure::exposeRepository() {
    const std::optional<Repository> repository = Repository::around(m_folder.path);
    if (!repository)
        return;
    if (repository->root != m_folder.path)
        set(repository->root, Access::ReadOnly);
    set(repository->root + u"/.git"_s, Access::ReadOnly);
    set(repository->sharedState, Access::Writable);
    // As mounts of their own, these cannot be moved aside with the read-only files in them.
    if (repository->ownState != repository->sharedState)
        for (const QString &path : {QFileInfo(repository->ownState).path(), repository->ownState})
            set(path, Access::Writable);
    for (const QString &state : {repository->sharedState, repository->ownState})
        for (const char *name : {"/hooks", "/config", "/config.worktree", "/commondir", "/gitdir"})
            if (const QString path = state + QLatin1StringView(name); isAtOrBelow(realPath(path), state))
                set(path, Access::ReadOnly);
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

bool isPrivateFile(const QString &path, const WorkFolder &folder, const ToolSettings &settings) {
    return !isPlainFile(path, folder, settings) && Exposure(folder, settings).accessTo(path) == Access::Hidden;
}

bool isProtectedFile(const QString &path, const WorkFolder &folder, const ToolSettings &settings) {
    const QStringList parts = QDir(folder.path).relativeFilePath(path).split(u'/');
    return parts.contains(".git"_L1) || parts.last() == ".mcp.json"_L1 || path.endsWith("/.coppice/settings.json"_L1) ||
           (!isPlainFile(path, folder, settings) && Exposure(folder, settings).accessTo(path) != Access::Writable);
}

} // namespace coppice
