#include "tools/instructions/skills.h"

#include "tools/files/documents.h"

#include <QDir>
#include <QMap>
#include <QRegularExpression>

namespace coppice {
namespace {

QStringList skillFilesIn(const QString &folder) {
    QStringList files;
    for (const QFileInfo &skill : QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
        for (const QFileInfo &file : QDir(skill.filePath()).entryInfoList({u"SKILL.md"_s}, QDir::Files))
            files += file.filePath();
    return files;
}

QString scalarIn(const QString &value) {
    static const QRegularExpression blockMark(uR"(\A[|>][+\-\d]*(\s+#.*)?[ \t]*\n)"_s);
    static const QRegularExpression quoted(uR"(\A(["'])(.*)\1(\s+#.*)?\z)"_s);
    static const QRegularExpression comment(uR"([ \t]+#[ \t].*)"_s);
    if (const auto block = blockMark.match(value); block.hasMatch())
        return value.mid(block.capturedEnd()).simplified();
    const auto quote = quoted.match(value.simplified());
    if (!quote.hasMatch())
        return QString(value).remove(comment).simplified();
    return quote.captured(1) == "'"_L1 ? quote.captured(2).replace("''"_L1, "'"_L1)
                                       : quote.captured(2).replace("\\\""_L1, "\""_L1).replace("\\n"_L1, " "_L1);
}

// The top-level texts of the front matter. A YAML parser would refuse many real skills, whose descriptions hold an
// unquoted colon.
QMap<QString, QString> frontMatterOf(const QString &text) {
    static const QRegularExpression fenced(uR"(\A\s*---[ \t]*\n(.*?)\n---[ \t]*(\n|\z))"_s,
                                           QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression field(uR"(^([\w-]+)[ \t]*:[ \t]*(.*(?:\n+[ \t].*)*))"_s,
                                          QRegularExpression::MultilineOption);
    QMap<QString, QString> fields;
    const QString matter = fenced.match(text).captured(1);
    for (const QRegularExpressionMatch &match : field.globalMatch(matter))
        fields[match.captured(1).toLower()] = scalarIn(match.captured(2));
    return fields;
}

// Nothing, for a skill that is not meant for the model to pick.
Result<std::optional<Skill>> skillAt(const QString &file) {
    constexpr qsizetype longestName = 64;
    constexpr qsizetype longestDescription = 1024;
    constexpr qsizetype longestFrontMatter = 65'536;
    const Result<Utf8> text = textOfFile(file);
    if (!text)
        return failure(text.error());
    const QMap<QString, QString> fields = frontMatterOf(QString::fromUtf8(headOf(*text, longestFrontMatter)));
    if (fields[u"disable-model-invocation"_s].toLower() == "true"_L1)
        return std::nullopt;
    if (fields[u"description"_s].isEmpty())
        return failure(ErrorCode::BadInput,
                       u"%1 needs a \"description:\" between two lines of --- at its top."_s.arg(file));
    const QString name = fields[u"name"_s].isEmpty() ? QFileInfo(file).dir().dirName() : fields[u"name"_s];
    return Skill{excerptOf(name.toUtf8(), longestName),
                 excerptOf(fields[u"description"_s].toUtf8(), longestDescription), file};
}

} // namespace

QStringList usersSkillFolders(const Home &home) {
    return {QDir::homePath() + u"/.agents/skills"_s, home.configFolder + u"/skills"_s};
}

bool belongsToUsersSkill(const QString &path, const Home &home) {
    for (const QString &folder : usersSkillFolders(home))
        for (const QString &file : skillFilesIn(folder))
            if (isAtOrBelow(path, realPath(QFileInfo(file).path())) || path == realPath(file))
                return true;
    return false;
}

Skills Skills::of(const WorkFolder &folder) {
    Skills skills;
    QMap<QString, Skill> byName;
    const auto take = [&](const QString &file, const QString &shown) {
        if (const auto skill = skillAt(file); !skill)
            skills.problems += u"A skill was left out: "_s + skill.error().message;
        else if (*skill)
            byName[(*skill)->name] = {(*skill)->name, (*skill)->description, shown};
    };
    for (const QString &users : usersSkillFolders(folder.home))
        for (const QString &file : skillFilesIn(users))
            take(file, file);
    for (const char *own : {"/.claude/skills", "/.agents/skills", "/.coppice/skills"}) {
        for (const QString &file : skillFilesIn(folder.path + QLatin1StringView(own))) {
            if (const QString real = realPath(file); isAtOrBelow(real, folder.path))
                take(file, QDir(folder.path).relativeFilePath(file));
            else if (!belongsToUsersSkill(real, folder.home))
                skills.problems += u"A skill was left out: %1 links to outside the folder."_s.arg(file);
        }
    }
    skills.found = byName.values();
    return skills;
}

} // namespace coppice
