#include "tools/approval/trust.h"

#include "tools/approval/grants.h"
#include "tools/approval/visible_text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>

namespace coppice {
namespace {

// Where requests go, with which keys and at what cost, is never a folder's business.
Result<SettingsFile> withFolderKeysOnly(const SettingsFile &file) {
    const QStringList allowed{"approve", "context", "mcpServers", "tools"};
    for (const QString &key : file.root.keys())
        if (!allowed.contains(key.section(u'.', 0, 0)))
            return failure(ErrorCode::BadSettings, u"%1 sets \"%2\", but a folder may set only %3."_s.arg(
                                                       file.path, key, allowed.join(", "_L1)));
    return file;
}

// Other programs read this file too, and keep keys of their own in it.
Result<SettingsFile> withServersOnly(SettingsFile file) {
    file.root = QJsonObject{{u"mcpServers"_s, file.root.value(u"mcpServers")}};
    return file;
}

} // namespace

Result<FolderSettings> FolderSettings::of(const WorkFolder &folder) {
    FolderSettings found;
    found.m_folder = folder;
    for (const QString &name : {u".mcp.json"_s, u".coppice/settings.json"_s}) {
        const QString path = folder.path + u'/' + name;
        if (folder.path.isEmpty() || !QFileInfo(path).isFile() ||
            realPath(path) == realPath(folder.home.settingsFile()))
            continue;
        const Result<SettingsFile> read = SettingsFile::readAt(path);
        const auto file = name == ".mcp.json"_L1 ? read.and_then(withServersOnly) : read.and_then(withFolderKeysOnly);
        if (!file)
            return failure(file.error());
        if (!file->root.isEmpty())
            found.m_files += *file;
    }
    return found.over({}).map([&](const Settings &) { return found; });
}

QString FolderSettings::shown() const {
    QStringList parts;
    for (const SettingsFile &file : m_files)
        parts += u"// %1\n%2"_s.arg(QDir(m_folder.path).relativeFilePath(file.path),
                                    QString::fromUtf8(QJsonDocument(file.root).toJson()));
    return withNothingHidden(parts.join(u'\n'));
}

QString FolderSettings::digest() const {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const SettingsFile &file : m_files)
        hash.addData(QJsonDocument(file.root).toJson(QJsonDocument::Compact));
    return QString::fromLatin1(hash.result().toHex());
}

bool FolderSettings::isTrusted() const {
    return !isEmpty() && Grants::of(m_folder).trustedDigest == digest();
}

Result<void> FolderSettings::trust() const {
    return Grants::change(m_folder, [this](Grants &grants) { grants.trustedDigest = digest(); });
}

Result<Settings> FolderSettings::over(const Settings &settings) const {
    Result<Settings> layered = settings;
    for (const SettingsFile &file : m_files)
        layered = layered.and_then([&](const Settings &below) { return file.over(below); });
    if (layered)
        for (auto &&[name, server] : layered->mcp.servers.asKeyValueRange())
            if (server.workingFolder.isEmpty() && server != settings.mcp.servers.value(name))
                server.workingFolder = u"."_s; // the folder's own servers run in it
    return layered;
}

Settings settingsInFolder(const Settings &settings, const WorkFolder &folder) {
    const Settings users = settings.forFolder(folder.path);
    const Result<FolderSettings> own = FolderSettings::of(folder);
    return own && own->isTrusted() ? own->over(users).value_or(users) : users;
}

} // namespace coppice
