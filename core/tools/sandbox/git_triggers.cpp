#include "tools/sandbox/git_triggers.h"

#include "tools/files/file_io.h"
#include "tools/sandbox/repository.h"
#include "tools/shell/process_group.h"

#include <QDir>
#include <QRegularExpression>
#include <QUuid>

namespace coppice {
namespace {

constexpr QLatin1StringView disarmedMark(".disarmed-");

enum class Trigger : quint8 { Settings, Hook, Folder, StatePointer, SharedPointer };

// The records that git prints. Neither of the two commands in use runs a hook.
std::optional<QByteArrayList> askGit(const QString &folder, const QStringList &arguments) {
    QProcess git;
    git.start(systemProgram(u"git"_s), QStringList{"-C", folder, "-c", "core.fsmonitor=false"} + arguments);
    if (!git.waitForFinished(10'000) || git.exitStatus() != QProcess::NormalExit || git.exitCode() != 0)
        return {};
    return git.readAllStandardOutput().split('\0');
}

// Finds the triggers in the order in which git follows them, so that one that `visit` removes leads nowhere.
class TriggerWalk {
public:
    using Visit = std::function<void(const QString &path, Trigger trigger)>;

    TriggerWalk(const QStringList &roots, Visit visit) : m_visit(std::move(visit)) {
        for (const QString &root : roots)
            walkTree(root);
    }

private:
    void look(const QString &path, Trigger trigger) const {
        const QFileInfo file(path);
        if (file.isSymLink() || (file.exists() && !file.isDir()) || (file.isDir() && !file.isReadable()))
            m_visit(path, trigger);
    }

    QStringList entriesOf(const QString &folder) const {
        look(folder, Trigger::Folder);
        QStringList paths;
        if (!QFileInfo(folder).isSymLink())
            for (const QString &name :
                 QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot))
                paths += folder + u'/' + name;
        return paths;
    }

    void walkTree(const QString &root) {
        if (root.isEmpty() || m_seen.contains(root))
            return;
        m_seen += root;
        // Where .git is missing or broken, git tries the folder itself as a bare repository.
        if (QFileInfo(root + u"/HEAD"_s).isFile() || QFileInfo(root + u"/HEAD"_s).isSymLink())
            walkState(root);
        const QString git = root + u"/.git"_s;
        look(git, Trigger::StatePointer);
        const QString state = QFileInfo(git).isDir() ? realPath(git) : pathNamedIn(git, u"gitdir:"_s);
        if (state.isEmpty())
            return;
        walkState(state);
        // `git status` enters every repository that the index names.
        for (const QByteArray &entry : askGit(root, {"ls-files", "--stage", "-z"}).value_or(QByteArrayList()))
            if (entry.startsWith("160000 "))
                walkTree(realPath(root + u'/' + QFile::decodeName(entry.mid(entry.indexOf('\t') + 1))));
    }

    void walkState(const QString &state) const {
        walkWorktreeState(state);
        const QString named = pathNamedIn(state + u"/commondir"_s, {});
        const QString shared = named.isEmpty() ? state : named;
        look(shared + u"/config"_s, Trigger::Settings);
        look(shared + u"/config.worktree"_s, Trigger::Settings);
        for (const QString &hook : entriesOf(shared + u"/hooks"_s))
            look(hook, Trigger::Hook);
        for (const QString &worktree : entriesOf(shared + u"/worktrees"_s)) {
            look(worktree, Trigger::Folder);
            walkWorktreeState(worktree);
        }
        if (shared != state)
            look(shared + u"/commondir"_s, Trigger::SharedPointer);
        walkModules(shared + u"/modules"_s);
    }

    void walkWorktreeState(const QString &state) const {
        look(state + u"/commondir"_s, Trigger::SharedPointer);
        look(state + u"/config.worktree"_s, Trigger::Settings);
    }

    // The states of submodules, also of those that are not checked out. Their names may hold slashes.
    void walkModules(const QString &folder) const {
        for (const QString &entry : entriesOf(folder)) {
            if (const QFileInfo module(entry); !module.isDir() && !module.isSymLink())
                continue;
            look(entry, Trigger::Folder);
            walkWorktreeState(entry);
            if (QFileInfo(entry).isSymLink() || QFile::exists(entry + u"/commondir"_s))
                continue;
            if (QFile::exists(entry + u"/HEAD"_s))
                walkState(entry);
            else
                walkModules(entry);
        }
    }

    Visit m_visit;
    QSet<QString> m_seen;
};

GitTriggers::Copy copyOf(const QString &path) {
    const QFileInfo file(path);
    if (file.isSymLink())
        return {.link = file.symLinkTarget()};
    return {.bytes = readWholeFile(path).value_or(""), .permissions = file.permissions()};
}

bool mayWrite(const Exposure &exposure, const QString &path) {
    return !path.isEmpty() && exposure.accessTo(path) == Access::Writable;
}

// Whether the file holds only what `git init`, `clone`, `commit` and `submodule` need.
bool holdsPlainSettings(const QString &path, const Exposure &exposure) {
    static const QRegularExpression plain(
        uR"(\A(core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks|autocrlf))"
        uR"(|user\.(name|email)|init\.defaultbranch|extensions\.(objectformat|refstorage)|commit\.gpgsign)"
        uR"(|branch\..+\.(remote|merge)|remote\..+\.(url|fetch|tagopt)|submodule\.(.+\.)?(url|active))(\n|\z))"_s);
    const QDir state = QFileInfo(path).dir();
    const std::optional<QByteArrayList> settings = askGit(u"/"_s, {"config", "--file", path, "--list", "-z"});
    return settings && std::ranges::all_of(*settings, [&](const QByteArray &bytes) {
               const QString setting = QFile::decodeName(bytes);
               if (setting.startsWith("core.worktree\n"_L1))
                   return mayWrite(exposure, realPath(state.absoluteFilePath(setting.section(u'\n', 1))));
               return setting.isEmpty() || setting.contains(plain);
           });
}

bool isHarmless(const QString &path, Trigger trigger, const Exposure &exposure) {
    static const QRegularExpression onePath(uR"(\Agitdir: \S([^\n\r\x00]*\S)?\n?\z)"_s);
    const QFileInfo file(path);
    if (trigger == Trigger::Hook && path.endsWith(".sample"_L1))
        return true;
    if (file.isSymLink() || !file.isFile())
        return false;
    const QByteArray bytes = readWholeFile(path).value_or("");
    switch (trigger) {
    case Trigger::Settings:
        return holdsPlainSettings(path, exposure);
    case Trigger::StatePointer:
        return bytes.isValidUtf8() && QString::fromUtf8(bytes).contains(onePath) &&
               mayWrite(exposure, pathNamedIn(path, u"gitdir:"_s));
    case Trigger::SharedPointer:
        return bytes == "../..\n" && QFileInfo(file.path()).path().endsWith("/worktrees"_L1);
    case Trigger::Hook:
    case Trigger::Folder:
        break;
    }
    return false;
}

void putBack(const QString &path, const GitTriggers::Copy &copy) {
    if (!copy.link.isEmpty())
        QFile::link(copy.link, path);
    else if (writeWholeFile(path, copy.bytes))
        QFile::setPermissions(path, copy.permissions);
}

} // namespace

GitTriggers::GitTriggers(const WorkFolder &folder, const ToolSettings &settings)
    : m_folder(folder.path),
      m_roots{Repository::around(folder.path).value_or(Repository()).root, folder.path},
      m_exposure(folder, settings) {
    const TriggerWalk walk(m_roots, [this](const QString &path, Trigger) { m_before[path] = copyOf(path); });
}

QStringList GitTriggers::disarmNew() const {
    QStringList report;
    const TriggerWalk walk(m_roots, [&](const QString &path, Trigger trigger) {
        const QFileInfo file(path);
        const QString parent = realPath(file.path());
        const auto before = m_before.find(path);
        // What the command could not write, somebody else has changed.
        if (!mayWrite(m_exposure, parent + u'/' + file.fileName()) || file.fileName().contains(disarmedMark) ||
            (before != m_before.end() && *before == copyOf(path)) || isHarmless(path, trigger, m_exposure))
            return;
        const QString newName = file.fileName() + disarmedMark + QUuid::createUuid().toString(QUuid::Id128).left(8);
        const QString shown = QDir(m_folder).relativeFilePath(path);
        QFile::setPermissions(parent, QFile::permissions(parent) | QFile::WriteOwner);
        if (::rename(QFile::encodeName(path).constData(), QFile::encodeName(parent + u'/' + newName).constData()) !=
            0) {
            report += u"%1 could not be renamed: tell the user to check it before they run git."_s.arg(shown);
            return;
        }
        if (before != m_before.end())
            putBack(path, *before);
        report += u"%1 was renamed to %2."_s.arg(shown, newName);
    });
    return report;
}

} // namespace coppice
