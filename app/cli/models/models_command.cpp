#include "model_shell.h"
#include "providers/servers/choices.h"
#include "providers/servers/server_directory.h"

namespace coppice::cli {
namespace {

void describeModels(QCommandLineParser &parser) {
    parser.addOption({u"use"_s, u"Make this the model for new sessions."_s, u"SERVER/ID"_s});
    parser.addOption({u"save-key"_s, u"Save the key on standard input in the system keychain."_s, u"SERVER"_s});
    parser.addOption({u"refresh-prices"_s, u"Fetch the catalogue of prices and limits."_s});
}

void printModels(const ServerReport &report, const Settings &settings) {
    say(report.title());
    const QString name = nameFor(report.server, settings);
    if (report.error)
        say(u"  "_s + report.error->message);
    else if (report.isUnasked)
        say(u"  %1 is set. Not contacted; choose a model with --use %2/ID."_s.arg(report.server.keyVariable, name));
    for (const Model &model : report.models) {
        const QString reference = name + u'/' + model.id;
        say(u"%1 %2  %3"_s.arg(reference == settings.model ? u"*" : u" ", reference.leftJustified(44),
                               factsOf(model, settings)));
    }
}

Result<void> printAllModels(ModelShell &shell) {
    const auto chosen = shell.client.servers().inspectChosen();
    const auto found = shell.client.servers().discover();
    const QList<ServerReport> reports = valueOf(chosen) + valueOf(found);
    for (const ServerReport &report : reports)
        printModels(report, shell.settings);
    if (reports.isEmpty())
        say(u"No server and no key was found. `coppice-cli chat` offers to download a model."_s);
    return {};
}

Result<void> useModel(ModelShell &shell, const QString &reference) {
    const QString name = reference.section(u'/', 0, 0);
    Result<Server> server = serverNamed(shell.settings, name);
    if (!shell.settings.servers.contains(name) && serviceNamed(name).place != Service::Place::Hosted)
        for (const ServerReport &report : valueOf(shell.client.servers().discover()))
            if (nameFor(report.server, shell.settings) == name)
                server = report.server;
    if (!server)
        return failure(server.error());

    const Model wanted{.id = reference.section(u'/', 1), .service = server->service, .baseUrl = server->baseUrl};
    return valueOf(shell.client.complete(wanted)).and_then([&](const Model &model) {
        return changeSettings(shell.home, changesToChoose(*server, model.id, shell.settings)).map([&] {
            say(u"New sessions use %1."_s.arg(model.id));
        });
    });
}

Result<void> saveKey(ModelShell &shell, const QString &name) {
    Result<Server> server = serverNamed(shell.settings, name);
    const Result<QByteArray> key = server.and_then([](const Server &) { return keyFrom(readSecret()); });
    if (!key || key->isEmpty())
        return failure(key ? Error{ErrorCode::Usage, u"Standard input held no key."_s} : key.error());
    server->keychain = true;
    return valueOf(shell.client.servers().keys().save(server->baseUrl, *key))
        .and_then([&] { return changeSettings(shell.home, {serverEntry(name, *server)}); })
        .map([] { say(u"The key is in the system keychain."_s); });
}

Result<void> runModels(const QCommandLineParser &parser) {
    const Home home = Home::fromEnvironment();
    return loadSettings(home).and_then([&](Settings settings) -> Result<void> {
        ModelShell shell(home, std::move(settings));
        if (parser.isSet(u"use"_s))
            return useModel(shell, parser.value(u"use"_s));
        if (parser.isSet(u"save-key"_s))
            return saveKey(shell, parser.value(u"save-key"_s));
        if (!parser.isSet(u"refresh-prices"_s))
            return printAllModels(shell);
        return valueOf(shell.client.refreshCatalogue()).map([](qsizetype count) {
            say(u"The catalogue has prices and limits of %1 models."_s.arg(count));
        });
    });
}

const Registration modelsCommand({u"models"_s, u"List the models of your servers, or choose one."_s, describeModels,
                                  runModels});

} // namespace
} // namespace coppice::cli
