#include "tools/approval/grants.h"

#include "tools/files/file_io.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace coppice {
namespace {

// In the order of Rule::Kind.
QStringList ruleKindNames() {
    return {"edits", "read", "write", "prefix", "command", "unsandboxed", "mcp"};
}

QString grantsFileOf(const WorkFolder &folder) {
    return u"%1/%2.json"_s.arg(folder.grantsFolder(), folder.key());
}

Grants grantsIn(const QString &file) {
    const QJsonDocument json = QJsonDocument::fromJson(readWholeFile(file).value_or(""));
    Grants grants{.folder = json[u"folder"].toString(), .trustedDigest = json[u"trusted"].toString()};
    for (const QJsonArray rules = json[u"rules"].toArray(); const QJsonValue rule : rules)
        if (const qsizetype kind = ruleKindNames().indexOf(rule[u"kind"].toString()); kind >= 0)
            grants.rules += Rule{static_cast<Rule::Kind>(kind), rule[u"subject"].toString()};
    return grants;
}

QByteArray jsonOf(const Grants &grants) {
    QJsonArray rules;
    for (const Rule &rule : grants.rules)
        rules += QJsonObject{{"kind", ruleKindNames().at(static_cast<int>(rule.kind))}, {"subject", rule.subject}};
    return QJsonDocument({{"folder", grants.folder}, {"rules", rules}, {"trusted", grants.trustedDigest}}).toJson();
}

} // namespace

Grants Grants::of(const WorkFolder &folder) {
    const Grants grants = grantsIn(grantsFileOf(folder));
    return grants.folder == folder.path ? grants : Grants{folder.path};
}

QList<Grants> Grants::all(const Home &home) {
    QList<Grants> all;
    for (const QFileInfo &file : QDir(WorkFolder{{}, home}.grantsFolder()).entryInfoList({u"*.json"_s}))
        if (const Grants grants = grantsIn(file.filePath()); !grants.rules.isEmpty() || !grants.trustedDigest.isEmpty())
            all += grants;
    std::ranges::sort(all, {}, &Grants::folder);
    return all;
}

Result<void> Grants::change(const WorkFolder &folder, const std::function<void(Grants &)> &edit) {
    Grants grants = of(folder);
    edit(grants);
    return makeOwnersFolder(folder.grantsFolder()).and_then([&] {
        return writeWholeFile(grantsFileOf(folder), jsonOf(grants));
    });
}

} // namespace coppice
