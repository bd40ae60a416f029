#include "first_start.h"

#include "model_shell.h"
#include "providers/local/engine_files.h"
#include "providers/local/local_engine.h"
#include "providers/servers/choices.h"
#include "providers/servers/server_directory.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <cstdio>
#include <unistd.h>

namespace coppice::cli {
namespace {

struct Offer {
    QString text;
    std::function<Result<void>()> take;
};

Result<void> chooseAmong(const QString &question, const QList<Offer> &offers) {
    say(question);
    for (int number = 1; const Offer &offer : offers)
        say(u"%1  %2"_s.arg(number++, 3).arg(offer.text));
    while (true) {
        print("Type a number, or Enter for 1: ");
        const std::optional<QString> answer = readAnswer();
        const int number = answer == QString() ? 1 : answer.value_or(QString()).toInt();
        if (number >= 1 && number <= offers.size())
            return offers[number - 1].take();
        if (!answer || isatty(STDIN_FILENO) == 0)
            return failure(ErrorCode::Usage, u"No model was chosen. Give --base-url, or --model SERVER/ID."_s);
    }
}

Result<void> saveChoice(const ModelShell &shell, const Server &server, const QString &modelId) {
    return changeSettings(shell.home, changesToChoose(server, modelId, shell.settings)).map([&] {
        say(u"Using %1. The choice is saved in %2."_s.arg(modelId, shell.home.settingsFile()));
    });
}

QList<Offer> modelOffers(const ModelShell &shell, const ServerReport &report) {
    QList<Offer> offers;
    for (const Model &model : report.models)
        offers += {u"%1 on %2"_s.arg(model.id, report.title()),
                   [&shell, server = report.server, id = model.id] { return saveChoice(shell, server, id); }};
    return offers;
}

Result<void> takeService(ModelShell &shell, const Server &server) {
    const ServerReport report = valueOf(shell.client.servers().inspect(server));
    if (report.error || report.models.isEmpty())
        return failure(report.error.value_or(Error{ErrorCode::NotFound, report.title() + u" has no models."_s}));
    return chooseAmong(u"Which model?"_s, modelOffers(shell, report));
}

Result<void> takeEngine(ModelShell &shell) {
    LocalEngine &engine = shell.client.localEngine();
    showEngineProgress(shell.client);
    return valueOf(engine.download()).and_then([&] {
        return saveChoice(shell, serverAt(shell.settings, managedBaseUrl), engine.modelId());
    });
}

Result<void> takeOwnFile(ModelShell &shell) {
    print("The file's path: ");
    QString path = readAnswer().value_or(QString()).remove(QRegularExpression(uR"(^['"]|['"]$)"_s));
    keys::path(path)(path);
    shell.settings.engine.modelFile = QFileInfo(path).absoluteFilePath();
    return checkModelFile(path)
        .and_then(
            [&] { return changeSettings(shell.home, {{{"engine", "modelFile"}, shell.settings.engine.modelFile}}); })
        .and_then([&] { return takeEngine(shell); });
}

// Enter takes the first, which is therefore never a hosted service.
QList<Offer> firstOffers(ModelShell &shell) {
    QList<Offer> offers;
    QList<Offer> services;
    const auto offerService = [&](const ServerReport &report, const QString &remark) {
        services += {report.title() + remark, [&shell, server = report.server] { return takeService(shell, server); }};
    };
    for (const auto &[name, listed] : std::as_const(shell.settings.servers).asKeyValueRange())
        if (const Result<Server> server = serverFrom(name, listed))
            offerService({*server}, u", from your settings"_s);
    for (const ServerReport &report : valueOf(shell.client.servers().discover())) {
        if (report.error)
            say(report.error->message);
        else if (report.isUnasked)
            offerService(report, u", with the key in "_s + report.server.keyVariable);
        offers += modelOffers(shell, report);
    }

    const LocalEngine &engine = shell.client.localEngine();
    const QString action =
        engine.hasModel() ? u"Run %1 on this computer"_s : u"Download %1 and run it on this computer"_s;
    offers += {action.arg(engineModelTitle(shell.home, shell.settings.engine)), [&shell] { return takeEngine(shell); }};
    offers += {u"Run a GGUF file of your own"_s, [&shell] { return takeOwnFile(shell); }};
    return offers + services;
}

} // namespace

Result<void> offerFirstStart(const Home &home, const Settings &settings) {
    ModelShell shell(home, settings);
    return chooseAmong(u"No model is chosen yet. Which shall Coppice use?"_s, firstOffers(shell));
}

void showEngineProgress(ModelClient &client) {
    using Stage = EngineStatus::Stage;
    const bool redraws = isatty(STDERR_FILENO) != 0;
    QObject::connect(&client.localEngine(), &LocalEngine::changed, &client,
                     [redraws, last = Stage::Stopped](const EngineStatus &status) mutable {
                         const bool isNew = std::exchange(last, status.stage) != status.stage;
                         if (redraws)
                             std::fprintf(stderr, "\r\x1B[K%s", status.isBusy() ? qUtf8Printable(status.text()) : "");
                         else if (isNew && status.isBusy())
                             std::fprintf(stderr, "%s\n", qUtf8Printable(status.text()));
                     });
}

} // namespace coppice::cli
