#include "tools/mcp/tool_memory.h"

#include "base/hash.h"
#include "tools/files/file_io.h"

#include <QDir>
#include <QJsonDocument>

namespace coppice::mcp {

// A server's tools are known in a new project too, unless the server is one of that project's files.
ToolMemory::ToolMemory(const QString &name, const McpServerSettings &server, const WorkFolder &folder) {
    const QStringList words = QStringList(server.command) + server.arguments;
    const bool isOfTheFolder = std::ranges::any_of(words, [&](QString word) {
        word.remove(u"${workspaceFolder}/"_s);
        return QDir::isRelativePath(word) && QFileInfo(QDir(folder.path), word).isFile();
    });
    const QStringList identity = QStringList{name, server.url, server.workingFolder} + words +
                                 server.environment.values() + server.headers.values() +
                                 QStringList(isOfTheFolder ? folder.path : QString());
    m_file = u"%1/mcp/%2.json"_s.arg(folder.home.dataFolder,
                                     QLatin1StringView(Hash::of(identity.join(u'\n').toUtf8()).toHex()));
}

QJsonArray ToolMemory::read() const {
    return QJsonDocument::fromJson(readWholeFile(m_file).value_or("")).array();
}

// Without its memory a server only takes longer to be of use.
void ToolMemory::write(const QJsonArray &listing) const {
    (void)writeWholeFile(m_file, QJsonDocument(listing).toJson(QJsonDocument::Compact));
}

} // namespace coppice::mcp
