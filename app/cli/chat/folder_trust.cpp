#include "folder_trust.h"

#include "../subcommand.h"
#include "tools/approval/grants.h"
#include "tools/approval/trust.h"

#include <QDir>
#include <QTimer>

namespace coppice::cli {
namespace {

void warnAtStart(Conversation &conversation, const QString &message) {
    QTimer::singleShot(0, &conversation,
                       [&conversation, message] { emit conversation.happened(event::Warning{message}); });
}

bool userTrusts(const FolderSettings &own) {
    say(u"This folder has settings of its own. They can start programs and widen the sandbox.\n\n"_s + own.shown());
    return userAgrees(u"Trust them?"_s);
}

void describeTrust(QCommandLineParser &parser) {
    parser.addOption({u"revoke"_s, u"Take back the folder's trust, and all that is always allowed in it."_s});
}

Result<void> runTrust(const QCommandLineParser &parser) {
    const WorkFolder folder = WorkFolder::of(QDir::currentPath(), Home::fromEnvironment());
    if (parser.isSet(u"revoke"_s))
        return Grants::change(folder, [](Grants &grants) { grants = {grants.folder}; });
    return FolderSettings::of(folder).and_then([](const FolderSettings &own) -> Result<void> {
        if (own.isEmpty())
            return failure(ErrorCode::NotFound, u"This folder has no .coppice/settings.json or .mcp.json to trust."_s);
        return own.trust().map([&] { print("Trusted, until they change:\n\n" + withoutControls(own.shown())); });
    });
}

const Registration trustCommand({u"trust"_s, u"Let the current folder's own settings and MCP servers count."_s,
                                 describeTrust, runTrust});

} // namespace

Result<void> settleTrust(Conversation &conversation, bool mayAsk) {
    Engine &engine = conversation.engine();
    return engine.store().sessions().find(conversation.session()).and_then([&](const SessionInfo &info) {
        const Result<FolderSettings> own = FolderSettings::of(WorkFolder::of(info.folder, engine.home()));
        if (own && (own->isEmpty() || own->isTrusted()))
            return Result<void>();
        if (own && mayAsk && userTrusts(*own))
            return own->trust().and_then([&] { return engine.reloadSettings(); });
        const QString warning =
            u"The folder's own settings are ignored. "_s +
            (own ? u"To let them count, read them and run `coppice-cli trust` there."_s : own.error().message);
        if (mayAsk)
            say(warning);
        else
            warnAtStart(conversation, warning);
        return Result<void>();
    });
}

} // namespace coppice::cli
