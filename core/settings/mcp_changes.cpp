#include "settings/mcp_changes.h"

#include "settings/mcp_keys.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace coppice {
namespace {

// Manuals and web pages add code fences, comments, last commas and odd spaces. Texts in quotes are left as they are.
QString withoutDecoration(QString pasted) {
    static const QRegularExpression decoration(
        uR"re(("(?:[^"\\]|\\.)*+")|```\w*|//.*|[\x{A0}\x{FEFF}]|,(?=(?:[\s\x{A0}]|//.*+)*+(?:[}\]`]|\z)))re"_s);
    return pasted.replace(decoration, u"\\1"_s);
}

Result<QJsonObject> pastedEntries(const QString &pasted) {
    if (pasted.size() > longestMcpEntries)
        return failure(ErrorCode::BadInput, u"This text is over 1 MB long. Give only the servers' entries."_s);
    if (pasted.contains(QChar::ReplacementCharacter))
        return failure(ErrorCode::BadInput, u"A letter of this text cannot be read. Give it as UTF-8."_s);
    const QString text = withoutDecoration(pasted);
    const QByteArray json = (text.trimmed().startsWith(u'"') ? u'{' + text + u'}' : text).toUtf8();
    QJsonParseError error;
    const QJsonObject root = QJsonDocument::fromJson(json, &error).object();
    if (error.error != QJsonParseError::NoError)
        return failure(ErrorCode::BadInput, u"This is not JSON: %1 in line %2."_s.arg(error.errorString())
                                                .arg(json.left(error.offset).count('\n') + 1));
    if (root[u"command"].isString() || root[u"url"].isString())
        return failure(ErrorCode::BadInput, u"Give the server a name, as in {\"name\": {\"command\": …}}."_s);
    return root[u"mcpServers"].toObject(root[u"servers"].toObject(root));
}

} // namespace

Result<QList<SettingChange>> changesToAddMcpServers(const QString &pasted) {
    return pastedEntries(pasted).and_then([](const QJsonObject &entries) -> Result<QList<SettingChange>> {
        McpSettings checked;
        if (const auto problem = mcpServersReader(checked)(entries))
            return failure(ErrorCode::BadInput, u"%1 %2."_s.arg(problem->path.join(u'.'), problem->text));
        if (checked.servers.isEmpty())
            return failure(ErrorCode::BadInput, u"There is no server in this text."_s);
        QList<SettingChange> changes;
        for (const QString &name : checked.servers.keys())
            changes += {{u"mcpServers"_s, name}, entries[name]};
        return changes;
    });
}

QList<SettingChange> changesToRemoveMcpServer(const QString &server, const McpSettings &present) {
    QList<SettingChange> changes{{{u"mcpServers"_s, server}, {}}};
    for (const QString &name : present.switches.keys())
        if (name == server || name.startsWith(server + u'/'))
            changes += {{u"mcpSwitches"_s, name}, {}};
    return changes;
}

SettingChange changeOfMcpSwitch(const QString &name, bool on) {
    return {{u"mcpSwitches"_s, name}, on};
}

} // namespace coppice
