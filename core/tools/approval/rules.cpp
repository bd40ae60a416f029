#include "tools/approval/rules.h"

#include "tools/approval/shell_words.h"

#include <QDir>
#include <QRegularExpression>

namespace coppice {
namespace {

using Need = Permission::Kind;

// The commands for which a rule takes any arguments. Others, such as `rm`, `xargs` or `python`, can do anything with
// the right ones, so their rule is the whole line.
constexpr QStringView openEnded =
    u"cat,cd,cut,diff,du,echo,file,grep,head,ls,nl,pwd,rg,stat,tail,true,wc,which,"
    u"git add,git blame,git commit,git diff,git grep,git log,git ls-files,git rev-parse,git show,git status,"
    u"cargo build,cargo check,cargo clippy,cargo fmt,cargo test,cmake --build,ctest,go build,go test,go vet,make,ninja,"
    u"mypy,pytest,python -m pytest,python3 -m pytest,ruff,uv run pytest,"
    u"npm run,npm test,pnpm run,pnpm test,tsc,yarn test";

// Whether the word is an option by which one of those runs another command, or writes a file.
bool isEscapingOption(const QString &word) {
    static const QRegularExpression option(
        u"^(--(pre|eval|output|open-files-in-pager|config|script-shell|build-and-test|hostname-bin)|"
        u"--?(exec|toolexec|vettool))(=|$)|^-O"_s);
    return word.contains(option);
}

// Reading outside the folder asks, so a rule for `cat` must not be the way around that.
bool pointsOutside(const QString &word, const WorkFolder &folder) {
    const QString path = word.section(u'=', -1);
    // A pattern such as "/api/" only looks like a path.
    const QString top = path.section(u'/', 0, 1);
    if (path.isEmpty() || (path.startsWith(u'/') && !top.contains(u'*') && !top.contains(u'?') && !QFile::exists(top)))
        return false;
    const Result<Place> place = folder.locate(path);
    return path.startsWith(u'~') || !place || !place->inside;
}

std::optional<Rule> prefixRuleFor(const QStringList &words, const WorkFolder &folder) {
    for (QString word : words)
        if (word.remove(u'"').remove(u'\''); isEscapingOption(word) || pointsOutside(word, folder))
            return {};
    if (words.first() == "cd"_L1 && (words.size() == 1 || words[1].startsWith(u'-')))
        return {};
    const QString command = words.join(u' ') + u' ';
    for (const QString &prefix : openEnded.toString().split(u','))
        if (command.startsWith(prefix + u' '))
            return Rule{Rule::Kind::Prefix, prefix};
    return {};
}

// One for each command of the line, or none at all.
QList<Rule> prefixRulesFor(const QString &line, const WorkFolder &folder) {
    QList<Rule> rules;
    for (const QStringList &words : plainCommandsIn(line).value_or(QList<QStringList>())) {
        const std::optional<Rule> rule = prefixRuleFor(words, folder);
        if (!rule)
            return {};
        if (!rules.contains(*rule))
            rules += *rule;
    }
    return rules;
}

// The file's folder, unless that is most of the disk.
QString readingScope(const QString &path) {
    const QString folder = QFileInfo(path).isDir() ? path : QFileInfo(path).path();
    return folder.count(u'/') < 2 || isAtOrBelow(realPath(QDir::homePath()), folder) ? path : folder + u'/';
}

} // namespace

QString Rule::description() const {
    switch (kind) {
    case Kind::Edits:
        return u"changing files in the folder"_s;
    case Kind::Read:
        return u"reading "_s + subject;
    case Kind::Write:
        return u"writing "_s + subject;
    case Kind::Prefix:
        return subject + u" …"_s;
    case Kind::Command:
        return u"exactly this command"_s;
    case Kind::Unsandboxed:
        return u"exactly this command, outside the sandbox"_s;
    case Kind::McpTool:
        return u"the tool "_s + subject;
    }
    return {};
}

bool modeAllows(ApprovalMode mode, const Permission &permission) {
    if (permission.kind == Need::Guarded || permission.kind == Need::Unsandboxed)
        return false;
    return permission.kind == Need::None || mode == ApprovalMode::All ||
           (permission.kind == Need::Edit && mode == ApprovalMode::Edits);
}

bool rulesAllow(const QList<Rule> &rules, const Permission &permission, const WorkFolder &folder) {
    if (permission.kind == Need::ReadOutside)
        return std::ranges::any_of(rules, [&](const Rule &rule) {
            return rule.kind == Rule::Kind::Read &&
                   (rule.subject.endsWith(u'/') ? (permission.subject + u'/').startsWith(rule.subject)
                                                : rule.subject == permission.subject);
        });
    const QList<Rule> needed = rulesFor(permission, folder);
    return !needed.isEmpty() && std::ranges::all_of(needed, [&](const Rule &rule) { return rules.contains(rule); });
}

QList<Rule> rulesFor(const Permission &permission, const WorkFolder &folder) {
    switch (permission.kind) {
    case Need::Edit:
        return {{Rule::Kind::Edits}};
    case Need::ReadOutside:
        return {{Rule::Kind::Read, readingScope(permission.subject)}};
    case Need::WriteOutside:
        return {{Rule::Kind::Write, permission.subject}};
    case Need::Command:
        if (const QList<Rule> prefixes = prefixRulesFor(permission.subject, folder); !prefixes.isEmpty())
            return prefixes;
        return {{Rule::Kind::Command, permission.subject.trimmed()}};
    case Need::Unconfined:
    case Need::Unsandboxed:
        return {{Rule::Kind::Unsandboxed, permission.subject.trimmed()}};
    case Need::McpTool:
        return {{Rule::Kind::McpTool, permission.subject}};
    case Need::None:
    case Need::Guarded:
        break;
    }
    return {};
}

} // namespace coppice
