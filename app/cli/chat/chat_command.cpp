#include "../mcp/mcp_shell.h"
#include "../models/first_start.h"
#include "../subcommand.h"
#include "agent/gate.h"
#include "folder_trust.h"
#include "json_chat.h"
#include "line_reader.h"
#include "model_options.h"
#include "terminal_chat.h"

#include <QDir>

namespace coppice::cli {
namespace {

void describeChat(QCommandLineParser &parser) {
    parser.addOptions({
        {u"json"_s, u"Speak one JSON object a line, in and out."_s},
        {{u"p"_s, u"prompt"_s},
         u"Send one message, with any piped text after it; print the answer and end."_s,
         u"TEXT"_s},
        {u"session"_s, u"Go on with a stored session."_s, u"ID"_s},
        {u"approve"_s, u"What runs without asking: ask (reading only), edits or all."_s, u"MODE"_s},
        {u"wait-for-mcp"_s, u"Begin only when every MCP server is ready, and fail if one is not."_s},
    });
    addModelOptions(parser);
    addPresetOptions(parser);
}

Result<Model> chosenOrOfferedModel(const QCommandLineParser &parser, Engine &engine) {
    const bool mayAsk = !parser.isSet(u"json"_s) && !parser.isSet(u"prompt"_s) && !parser.isSet(u"base-url"_s) &&
                        !parser.isSet(u"model"_s);
    if (!mayAsk || !engine.settings().forFolder(QDir::currentPath()).model.isEmpty())
        return modelFrom(parser, engine);
    return offerFirstStart(engine.home(), engine.settings())
        .and_then([&] { return engine.reloadSettings(); })
        .and_then([&] { return modelFrom(parser, engine); });
}

Result<SessionId> newSession(const QCommandLineParser &parser, Engine &engine) {
    return chosenOrOfferedModel(parser, engine)
        .and_then([&](const Model &model) { return configurationFrom(parser, engine.settings(), model); })
        .and_then([&](const Configuration &chosen) {
            return engine.create({chosen.model, chosen.generation, QDir::currentPath(), chosen.systemPrompt});
        });
}

Result<SessionId> storedSession(const QCommandLineParser &parser, Engine &engine) {
    const SessionId session = parser.value(u"session"_s).toLongLong();
    if (session <= 0)
        return failure(ErrorCode::NotFound, u"There is no session \"%1\". `coppice-cli sessions` lists them."_s.arg(
                                                parser.value(u"session"_s)));
    Setup setup;
    Result<void> switched;
    const QObject listening;
    QObject::connect(&engine, &Engine::happened, &listening, [&](SessionId, const event::Event &event) {
        if (const auto *opened = std::get_if<event::Opened>(&event))
            setup = opened->setup;
        if (const auto *failed = std::get_if<event::Failed>(&event))
            switched = failure(failed->error);
    });
    return engine.open(session)
        .and_then([&] {
            const bool stays = !namesAModel(parser) && !setup.model.baseUrl.isEmpty();
            return stays ? setup.model : modelFrom(parser, engine, setup.model);
        })
        .and_then(
            [&](const Model &model) { return configurationFrom(parser, engine.settings(), model, setup.generation); })
        .and_then([&](const Configuration &chosen) {
            if (chosen.model != setup.model || chosen.generation != setup.generation)
                engine.perform(session, command::SwitchModel{chosen.model, chosen.generation});
            return switched.map([&] { return session; });
        });
}

std::unique_ptr<McpTools> serversToAwait(const QCommandLineParser &parser, Engine &engine) {
    if (!parser.isSet(u"wait-for-mcp"_s))
        return nullptr;
    if (!parser.isSet(u"session"_s))
        return mcpServersIn(QDir::currentPath(), engine);
    const Result<SessionInfo> stored = engine.store().sessions().find(parser.value(u"session"_s).toLongLong());
    return stored ? mcpServersIn(stored->folder, engine) : nullptr;
}

// Someone who only looked in is left no blank session. A script has been told the id, and may come back to it.
void discardIfUnused(Engine &engine, SessionId session) {
    const Result<Tree> tree = engine.store().entries().tree(session);
    if (!tree || std::ranges::count(tree->nodes(), Kind::User, &Node::kind) > 0)
        return;
    engine.close(session);
    (void)engine.store().trash().deleteSession(session);
}

Result<Utf8> promptWithPipedText(const QString &prompt) {
    return readPiped(largestMessage).and_then([&](const QString &piped) -> Result<Utf8> {
        const QString text = (prompt + u"\n\n"_s + piped).trimmed();
        if (text.isEmpty())
            return failure(ErrorCode::Usage, u"-p needs a message, and nothing was piped in."_s);
        return text.toUtf8();
    });
}

Result<void> runChat(const QCommandLineParser &parser) {
    if (parser.isSet(u"json"_s) && parser.isSet(u"prompt"_s))
        return failure(ErrorCode::Usage, u"Give --json or -p, not both."_s);
    const auto prompt = parser.isSet(u"prompt"_s) ? promptWithPipedText(parser.value(u"prompt"_s)) : Utf8();
    if (!prompt)
        return failure(prompt.error());
    QStringList overrides = overridesFrom(parser);
    if (parser.isSet(u"approve"_s))
        overrides += u"approve="_s + parser.value(u"approve"_s);

    const auto engine = Engine::start(Home::fromEnvironment(), overrides);
    if (!engine)
        return failure(engine.error());
    showEngineProgress((*engine)->models());
    const auto awaited = serversToAwait(parser, **engine); // the session shares them
    if (const auto ready = awaited ? awaitMcpServers(*awaited) : Result<void>(); !ready)
        return ready;
    const auto session = parser.isSet(u"session"_s) ? storedSession(parser, **engine) : newSession(parser, **engine);
    if (!session)
        return failure(session.error());

    Conversation conversation(**engine, *session);
    const bool isDialogue = LineReader::isTerminal() && !parser.isSet(u"json"_s) && !parser.isSet(u"prompt"_s);
    if (const auto settled = settleTrust(conversation, isDialogue); !settled)
        return settled;
    if (parser.isSet(u"json"_s))
        return chatInJson(conversation);
    if (parser.isSet(u"prompt"_s))
        return chatOnce(conversation, *prompt);
    return chatInTerminal(conversation).map([&] {
        if (isDialogue && !parser.isSet(u"session"_s))
            discardIfUnused(**engine, *session);
    });
}

const Registration chatCommand({u"chat"_s, u"Chat with a model, in the current folder."_s, describeChat, runChat});

} // namespace
} // namespace coppice::cli
