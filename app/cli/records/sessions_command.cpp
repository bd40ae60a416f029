#include "records.h"

#include "reports/project_names.h"
#include "reports/sheet.h"

#include <QDateTime>

namespace coppice::cli {
namespace {

QByteArray sessionsAsJson(const QList<SessionInfo> &sessions) {
    JsonWriter json;
    writeObjects(json, sessions, [&](const SessionInfo &session) {
        json.field("id", QString::number(session.id)).field("title", session.title);
        json.field("folder", session.folder).field("project", session.project).field("source", session.source);
        json.field("updated", QDateTime::fromMSecsSinceEpoch(session.updatedAt, Qt::UTC).toString(Qt::ISODate));
        json.field("pinned", session.pinned).field("archived", session.archived);
    });
    return json.bytes() + '\n';
}

QByteArray sessionsAsTable(const QList<SessionInfo> &sessions) {
    if (sessions.isEmpty())
        return "No sessions yet. Start one with coppice-cli chat.\n";
    Sheet sheet{.headings = {u"Id"_s, u"Updated"_s, u"Project"_s, u"Title"_s}, .textColumns = 4};
    for (const SessionInfo &session : sessions)
        sheet.rows += {QString::number(session.id),
                       QDateTime::fromMSecsSinceEpoch(session.updatedAt).toString(u"yyyy-MM-dd HH:mm"),
                       projectName(session.project), (session.archived ? u"(archived) "_s : QString()) + session.title};
    return toPlainText(sheet).toUtf8();
}

Result<void> listSessions(const QCommandLineParser &parser) {
    return openStore()
        .and_then([](const Store &store) { return store.sessions().list(); })
        .map(wantsJson(parser) ? sessionsAsJson : sessionsAsTable)
        .map(print);
}

const Registration sessionsCommand({u"sessions"_s, u"List the sessions, newest first."_s, addJsonOption, listSessions});

} // namespace
} // namespace coppice::cli
