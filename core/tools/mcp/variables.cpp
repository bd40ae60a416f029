#include "tools/mcp/variables.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace coppice::mcp {
namespace {

QString filled(const QString &text, const QString &folder, QStringList &missing) {
    static const QRegularExpression variable(uR"(\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\})"_s);
    QString whole;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : variable.globalMatch(text)) {
        const QString name = match.captured(1);
        const QString value = name == u"workspaceFolder" ? folder : qEnvironmentVariable(name.toUtf8().constData());
        if (value.isEmpty() && !match.hasCaptured(2))
            missing += name;
        whole += text.sliced(copied, match.capturedStart() - copied) + (value.isEmpty() ? match.captured(2) : value);
        copied = match.capturedEnd();
    }
    return withHomeExpanded(whole + text.sliced(copied));
}

void anchor(QString &word, const QDir &folder) {
    if (const QString first = word.section(u'/', 0, 0); first == u"." || first == u"..")
        word = QDir::cleanPath(folder.absoluteFilePath(word));
}

} // namespace

Result<McpServerSettings> withVariablesFilled(McpServerSettings server, const WorkFolder &folder) {
    const QString neutral = folder.home.dataFolder + u"/mcp/work"_s;
    QDir().mkpath(neutral);
    const QDir base(folder.path.isEmpty() ? neutral : folder.path);
    QStringList missing;
    const auto fill = [&](QString &text) { text = filled(text, base.path(), missing); };
    for (QString *text : {&server.command, &server.workingFolder, &server.url})
        fill(*text);
    std::ranges::for_each(server.arguments, fill);
    std::for_each(server.environment.begin(), server.environment.end(), fill);
    std::for_each(server.headers.begin(), server.headers.end(), fill);
    if (server.workingFolder.isEmpty()) {
        server.workingFolder = neutral;
        anchor(server.command, base);
        for (QString &argument : server.arguments)
            anchor(argument, base);
    }
    server.workingFolder = QDir::cleanPath(base.absoluteFilePath(server.workingFolder));

    const auto refuse = [](const QString &cause) { return failure(ErrorCode::BadSettings, cause); };
    static const QRegularExpression address(u"\\Ahttps?://[^/]"_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression lineEnd(u"[\r\n]"_s);
    if (!missing.isEmpty())
        return refuse(u"its entry needs the environment variable %1, which is not set"_s.arg(missing.first()));
    if (server.command.isEmpty() && !(server.url.contains(address) && QUrl(server.url).isValid()))
        return refuse(u"its \"url\" is no address that starts with http:// or https://"_s);
    for (const auto &[name, value] : server.headers.asKeyValueRange())
        if ((name + value.trimmed()).contains(lineEnd))
            return refuse(u"its header \"%1\" has more than one line"_s.arg(name.simplified()));
    return server;
}

} // namespace coppice::mcp
