#include "model_shell.h"
#include "providers/local/engine_files.h"
#include "providers/servers/server_directory.h"
#include "store/store.h"
#include "tools/sandbox/sandbox.h"

#include <QFile>

namespace coppice::cli {
namespace {

void describeDoctor(QCommandLineParser &parser) {
    parser.addOption({u"base-url"_s, u"Check only this server, with the key in COPPICE_API_KEY."_s, u"URL"_s});
}

void note(const char *mark, const QString &text) {
    say(QString::fromLatin1(mark).leftJustified(6) + text);
}

// Tells whether the server is in order.
bool examine(const ServerReport &report) {
    if (report.error) {
        note("FAIL", report.error->message);
        return false;
    }
    const Model first = report.models.value(0, report.server.model());
    note("ok",
         report.models.size() == 1
             ? u"%1 has %2, with a window of %3 tokens, over %4."_s.arg(report.title(), first.id,
                                                                        QString::number(first.contextWindow), first.api)
             : u"%1 has %2 models, over %3."_s.arg(report.title(), QString::number(report.models.size()), first.api));
    if (report.models.size() == 1 && !first.callsTools)
        note("tip", u"That model cannot call tools, so it can only chat."_s);
    for (const QString &advice : report.advice)
        note("tip", advice);
    return true;
}

bool examineEngine(const ModelShell &shell) {
    const EngineSettings &engine = shell.settings.engine;
    const QString file = engineModelFile(shell.home, engine);
    const bool isUsed = shell.settings.model.startsWith(managedService + u'/');
    const Result<QString> program = engineProgram(engine);
    const Result<void> model = isUsed || QFile::exists(file) ? checkModelFile(file) : Result<void>();
    if (program && model) {
        note("ok",
             u"The built-in engine is %1, with %2."_s.arg(*program, QFile::exists(file) ? file : u"no model yet"_s));
        return true;
    }
    note(isUsed ? "FAIL" : "tip", program ? model.error().message : program.error().message);
    return !isUsed;
}

bool examineStore(const QString &file) {
    if (!QFile::exists(file))
        return true;
    const Result<void> checked = Store::open(file).and_then([](const Store &store) { return store.check(); });
    note(checked ? "ok" : "FAIL", checked ? u"The store %1 is whole."_s.arg(file) : checked.error().message);
    return checked.has_value();
}

void examineSandbox(const ToolSettings &settings) {
    if (const Result<QString> sandbox = findSandbox(settings))
        note("ok", u"Commands run in a sandbox, by %1."_s.arg(*sandbox));
    else
        note("tip", u"Commands run with no sandbox: %1."_s.arg(sandbox.error().message));
}

bool examineChoice(ModelShell &shell) {
    const QString &chosen = shell.settings.model;
    if (chosen.isEmpty()) {
        note("tip", u"No model is chosen yet. The window and `coppice-cli chat` offer what there is."_s);
        return true;
    }
    if (!chosen.startsWith(managedService + u'/')) {
        if (const Result<Model> model = valueOf(shell.client.complete({})); !model) {
            note("FAIL", u"New sessions cannot use %1. %2"_s.arg(chosen, model.error().message));
            return false;
        }
    }
    note("ok", u"New sessions use %1."_s.arg(chosen));
    return true;
}

bool examineAll(ModelShell &shell) {
    const QString file = shell.home.settingsFile();
    note(
        "ok",
        (QFile::exists(file) ? u"The settings in %1 are valid."_s : u"There is no %1; the defaults hold."_s).arg(file));
    const auto chosen = shell.client.servers().inspectChosen();
    const auto found = shell.client.servers().discover();

    bool isWell = examineStore(shell.home.storeFile());
    examineSandbox(shell.settings.tools);
    isWell &= examineEngine(shell);
    for (const ServerReport &report : valueOf(chosen))
        if (report.server.service != managedService)
            isWell &= examine(report);
    for (const ServerReport &report : valueOf(found)) {
        if (report.isUnasked)
            note("tip", u"%1 is set. %2 is not contacted until you choose it."_s.arg(report.server.keyVariable,
                                                                                     report.title()));
        else if (report.error)
            note("tip", report.error->message);
        else
            examine(report);
    }
    return examineChoice(shell) && isWell;
}

Result<void> runDoctor(const QCommandLineParser &parser) {
    const Home home = Home::fromEnvironment();
    const Result<bool> isWell = loadSettings(home).and_then([&](Settings settings) -> Result<bool> {
        ModelShell shell(home, std::move(settings));
        if (!parser.isSet(u"base-url"_s))
            return examineAll(shell);
        return baseUrlFrom(parser.value(u"base-url"_s)).map([&](const QString &baseUrl) {
            const Server server = serverAt(shell.settings, baseUrl);
            return examine(valueOf(shell.client.servers().inspect(server, qEnvironmentVariable("COPPICE_API_KEY"))));
        });
    });
    if (isWell.value_or(false))
        return {};
    return failure(isWell ? Error{ErrorCode::BadSettings, u"Not all is in order; see FAIL above."_s} : isWell.error());
}

const Registration doctorCommand({u"doctor"_s, u"Check the settings, the store, the servers and the built-in engine."_s,
                                  describeDoctor, runDoctor});

} // namespace
} // namespace coppice::cli
