#include "tools/sandbox/git_triggers.h"

#include "base/text.h"

#include <QRegularExpression>

#include <fstream>

namespace coppice {
namespace {

namespace fs = std::filesystem;

fs::file_type typeAt(const fs::path &path) {
    std::error_code error;
    return fs::symlink_status(path, error).type();
}

// Not one with a second name, under which it could be changed once its folder is read-only.
std::optional<QByteArray> smallFileAt(const fs::path &path) {
    constexpr std::uintmax_t mostBytes = 1 << 20;
    std::error_code error;
    if (typeAt(path) != fs::file_type::regular || fs::hard_link_count(path, error) != 1 ||
        fs::file_size(path, error) > mostBytes)
        return {};
    std::ifstream file(path);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    return file ? std::optional(QByteArray::fromStdString(bytes)) : std::nullopt;
}

// Only the form that git itself writes is understood, and all else counts as not plain.
bool holdsPlainSettings(const fs::path &file, const fs::path &folder) {
    static const QRegularExpression form(
        uR"re(\A(?:\[(?<section>\w+)(?: "[^"\\]*")?\]|\t(?<key>\w+) = (?<value>[^"\\;#\s]*(?: [^"\\;#\s]+)*))\z)re"_s);
    static const QRegularExpression plain(
        uR"(\A(core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks|autocrlf))"
        uR"(|user\.(name|email)|advice\.\w+|extensions\.(objectformat|refstorage)|commit\.gpgsign)"
        uR"(|branch\.(remote|merge)|remote\.(url|fetch|tagopt|mirror)|submodule\.(url|active))\z)"_s);
    QString section;
    const std::optional<QByteArray> bytes = smallFileAt(file);
    for (const QString &line : QString::fromUtf8(bytes.value_or("")).split(u'\n', Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch match = form.match(line);
        if (match.hasCaptured(u"section")) {
            section = match.captured(u"section");
            continue;
        }
        const QString name = (section + u'.' + match.captured(u"key")).toLower();
        const fs::path state = file.parent_path();
        std::error_code error;
        const bool namesSubmodule =
            name == "core.worktree"_L1 && state.filename() != ".git" &&
            liesIn(fs::canonical(state / match.captured(u"value").toStdString(), error), folder);
        if (!namesSubmodule && !name.contains(plain))
            return false;
    }
    return bytes.has_value();
}

bool holdsOnlySamples(const fs::path &hooks) {
    std::error_code error;
    fs::directory_iterator hook(hooks, error);
    while (hook != fs::directory_iterator() && hook->path().extension() == ".sample")
        hook.increment(error);
    return !error && hook == fs::directory_iterator() && typeAt(hooks) == fs::file_type::directory;
}

} // namespace

bool liesIn(const fs::path &path, const fs::path &folder) {
    return (path / "").native().starts_with((folder / "").native());
}

bool isGitState(const fs::path &folder, const fs::path &added) {
    const auto has = [&](const char *name) {
        return fs::exists(fs::file_status(typeAt(folder / name))) || liesIn(added, folder / name);
    };
    return has("HEAD") && (has("commondir") || (has("objects") && has("refs")));
}

fs::path stateBehind(const fs::path &git) {
    std::error_code error;
    if (fs::is_directory(git, error))
        return fs::canonical(git, error);
    constexpr QByteArrayView label = "gitdir: ";
    QByteArray line = smallFileAt(git).value_or("");
    while (line.endsWith('\n') || line.endsWith('\r'))
        line.chop(1);
    return line.startsWith(label) ? fs::canonical(git.parent_path() / line.mid(label.size()).constData(), error)
                                  : fs::path();
}

std::vector<fs::path> gitTriggersOf(const fs::path &git, const fs::path &folder) {
    if (typeAt(git) != fs::file_type::directory) {
        const fs::path state = stateBehind(git); // within the folder, it is looked at in its own turn
        return liesIn(state, folder) && typeAt(state / "HEAD") == fs::file_type::regular ? std::vector<fs::path>()
                                                                                         : std::vector{git};
    }
    std::vector<fs::path> triggers;
    const auto unless = [&](const char *name, bool isHarmless) {
        if (!isHarmless && typeAt(git / name) != fs::file_type::not_found)
            triggers.push_back(git / name);
    };
    unless("config", holdsPlainSettings(git / "config", folder));
    unless("hooks", holdsOnlySamples(git / "hooks"));
    for (const char *name : {"commondir", "config.worktree", "rebase-merge", "sequencer"})
        unless(name, false);
    return triggers;
}

} // namespace coppice
