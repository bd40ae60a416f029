#include "support/cli.h"
#include "support/llama_server.h"
#include "support/model_hub.h"
#include "support/test_registry.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QTest>

namespace coppice::test {

class FirstStartTest : public QObject {
    Q_OBJECT

    static QByteArray contentOfFile(const QString &path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static void writeSettings(const Cli &cli, const QByteArray &text) {
        QFile file(cli.home() + u"/settings.json"_s);
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text) == text.size());
    }

    static QByteArray childrenOf(const QProcess &process) {
        return contentOfFile(u"/proc/%1/task/%1/children"_s.arg(process.processId())).trimmed();
    }

private slots:
    void anEmptyHomeReachesAReplyFromTheBuiltInEngine() {
        COPPICE_NEEDS_LLAMA();
        ScriptedServer hub;
        const Cli cli;
        const QString url = publishModel(hub, contentOfFile(testModelPath()));
        const QStringList chat{"chat",
                               "--max-output",
                               "8",
                               "--set",
                               "engine.arguments=[\"-t\",\"1\",\"--grammar\",\"root ::= [P][a][r][i][s]\"]",
                               "--set",
                               "engine.downloadUrl=" + url};

        const Cli::Run first = cli.run(chat, "\nWhat is the capital of France?\n");
        QVERIFY2(first.status == 0, first.err);
        QVERIFY2(first.out.contains("1  Download small") && first.out.contains("Paris"), first.out);
        QVERIFY2(first.err.contains("Downloading the model") && first.err.contains("Loading the model"), first.err);

        // The next start asks nothing, and not even a kill leaves the server behind.
        QProcess second;
        cli.start(second, chat + QStringList{"--json"});
        QTRY_VERIFY_WITH_TIMEOUT(second.canReadLine(), 120'000);
        const QString status = u"/proc/%1/status"_s.arg(childrenOf(second));
        QVERIFY(contentOfFile(status).contains("llama-server"));
        second.kill();
        QTRY_VERIFY(contentOfFile(status).isEmpty() || contentOfFile(status).contains("zombie"));
    }

    void theRunScriptInstallsTheEngineWhereCoppiceLooksOrSaysHow() {
        const QTemporaryDir folder;
        const auto install = [&](const QString &clients) {
            QProcess shell;
            shell.setEnvironment({u"PATH="_s + folder.path(), u"XDG_DATA_HOME="_s + folder.path()});
            shell.start("/bin/bash",
                        {"-euc", clients + "; source \"$0\"; install_engine", COPPICE_SOURCE_DIR "/scripts/engine.sh"});
            return shell.waitForFinished() && shell.exitCode() == 0 ? shell.readAllStandardError() : "failed"_ba;
        };
        const QByteArray advice = install(":");
        QVERIFY2(advice.count('\n') == 1 && advice.contains("brew install llama.cpp"), advice);
        QVERIFY(install("conda() { false; }; brew() { echo \"got $*\"; }").endsWith("got install llama.cpp\n"));

        install("conda() { /bin/mkdir -p \"$5/bin\"; /bin/cp /bin/true \"$5/bin/llama-server\"; }");
        QCOMPARE(install(":"), "");
        Cli cli;
        cli.setVariable("PATH", folder.path());
        cli.setVariable("XDG_DATA_HOME", folder.path());
        QVERIFY(cli.run({"doctor"}).out.contains("The built-in engine is " + folder.path().toUtf8()));
    }

    void aRunningServerIsOfferedAndRemembered() {
        ScriptedServer server;
        server.setHandler([](const ReceivedRequest &) { return chatReply({.text = "Welcome."}); });
        Cli cli;
        cli.setVariable("COPPICE_LOCAL_SERVERS", server.origin());
        QCOMPARE(cli.run({"chat", "-p", "Hello"}).status, 1);
        QCOMPARE(cli.run({"chat"}, "Hello\n").status, 2);
        QVERIFY(server.requests().isEmpty());

        QVERIFY(cli.run({"chat"}, "1\nHello\n").out.contains("Welcome."));
        QCOMPARE(cli.run({"chat", "-p", "Again"}).out.trimmed(), "Welcome.");
        QVERIFY(cli.run({"models"}).out.contains("* 127.0.0.1/scripted"));
    }

    void aServiceHearsNothingUntilItIsChosenAndItsKeyIsKeptNowhere() {
        ScriptedServer anthropic;
        anthropic.enqueue(messagesReply({.calls = {{"a", "bash", R"({"command":"env"})"}}}));
        anthropic.enqueue(ScriptedReply::error(401, "The key sk-secret-12345 has expired"));
        Cli cli;
        cli.setVariable("ANTHROPIC_API_KEY", "sk-secret-12345\n");
        cli.setVariable("COPPICE_API_KEY", "for-base-url-only");
        writeSettings(cli, QJsonDocument(QJsonObject{{"servers.anthropic.baseUrl", anthropic.origin()}}).toJson());
        QVERIFY(cli.run({"chat"}).out.contains("3  Anthropic"));
        QVERIFY(anthropic.lookUps().isEmpty());

        const Cli::Run run = cli.run({"chat", "--approve", "all"}, "3\n1\nShow the environment\n");
        QCOMPARE(anthropic.requests().size(), 2);
        QCOMPARE(anthropic.requests().last().headers["x-api-key"], "sk-secret-12345");
        QVERIFY(anthropic.requests().last().body.contains("PATH="));
        QByteArray everything =
            run.out + run.err + anthropic.requests().last().body + cli.run({"tree", "1", "--json"}).out;
        QVERIFY(everything.contains("[key] has expired"));
        for (QDirIterator files(cli.home(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            everything += contentOfFile(files.next());
        QVERIFY(!everything.contains("sk-secret") && !everything.contains("for-base-url-only"));
    }

    void presetsModelsAndThinkingLevelsReachTheRequest() {
        ScriptedServer server;
        server.serve("/v1/models", modelList({"big", "small"}, 8192));
        server.setHandler([](const ReceivedRequest &) { return chatReply({.text = "Yes."}); });
        const Cli cli;
        const QJsonObject terse{
            {"systemPrompt", "Be terse."}, {"temperature", 0.25}, {"extra", QJsonObject{{"seed", 7}}}};
        const QJsonObject project{{"model", "box/small"}, {"preset", "terse"}};
        writeSettings(cli, QJsonDocument({{"model", "box/big"},
                                          {"servers", QJsonObject{{"box", QJsonObject{{"baseUrl", server.origin()}}}}},
                                          {"presets", QJsonObject{{"terse", terse}}},
                                          {"projects", QJsonObject{{cli.folder(), project}}}})
                               .toJson());
        const Cli::Run run = cli.run({"chat"}, "One\n/model typo\n/model big\n/thinking high\nTwo\n");
        QVERIFY2((run.out + run.err).contains("has no model \"typo\""), run.err);

        const QJsonObject first = server.requests().value(0).json();
        QVERIFY(first["model"] == "small" && first["temperature"] == 0.25 && first["seed"] == 7);
        QVERIFY(first["messages"][0][u"content"].toString().startsWith(u"Be terse."));
        const QJsonObject second = server.requests().value(1).json();
        QVERIFY(second["model"] == "big" && second["reasoning_effort"] == "high" && second["seed"] == 7);
        QCOMPARE(cli.run({"chat", "--api", "grpc", "-p", "Hi"}).status, 2);
    }

    void doctorNamesFaultsAndFlags() {
        ScriptedServer vllm;
        vllm.serve("/v1/models",
                   ScriptedReply::json({{"data", QJsonArray{QJsonObject{{"id", "m"}, {"owned_by", "vllm"}}}}}));
        Cli cli;
        cli.setVariable("COPPICE_LOCAL_SERVERS", vllm.origin());
        const Cli::Run well = cli.run({"doctor"});
        QVERIFY2(well.status == 0 && well.out.contains("--enable-prompt-tokens-details"), well.out);
        QCOMPARE(cli.run({"models", "--use", "vllm/m"}).status, 0);

        vllm.serve("/v1/models", ScriptedReply::error(401, "Unauthorized"));
        const Cli::Run locked = cli.run({"doctor"});
        QVERIFY2(locked.status == 1 && locked.out.contains("VLLM_API_KEY"), locked.out);

        writeSettings(cli, "{\n  \"approve\": \"ask\",\n  oops\n}");
        const Cli::Run broken = cli.run({"doctor"});
        QVERIFY2(broken.status == 1 && broken.err.contains("settings.json, line 3"), broken.err);
    }

    void pricesAreRefreshedOnlyOnRequest() {
        ScriptedServer server;
        const QJsonObject listed{
            {"litellm_provider", "openai"}, {"input_cost_per_token", 7e-6}, {"output_cost_per_token", 9e-6}};
        server.serve("/prices.json", ScriptedReply::json({{"scripted", listed}}));
        Cli cli;
        cli.setVariable("COPPICE_LOCAL_SERVERS", server.origin());
        writeSettings(
            cli, QJsonDocument(QJsonObject{{"catalogueUrl", QString(server.origin() + u"/prices.json"_s)}}).toJson());
        QVERIFY(cli.run({"models"}).out.contains("unpriced"));
        QCOMPARE(cli.run({"models", "--refresh-prices"}).status, 0);
        QVERIFY(cli.run({"models"}).out.contains("$7 in, $9 out"));
    }
};

COPPICE_TEST(FirstStartTest)

} // namespace coppice::test

#include "first_start_test.moc"
