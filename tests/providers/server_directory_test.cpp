#include "provider_fixture.h"
#include "providers/servers/choices.h"
#include "providers/servers/server_directory.h"
#include "support/test_registry.h"

namespace coppice::test {

class ServerDirectoryTest : public QObject {
    Q_OBJECT

    static void serve(ScriptedServer &server, const QByteArray &path, const QByteArray &json) {
        server.serve(path, ScriptedReply::http(200, "application/json", json));
    }

    static void poseAsLlama(ScriptedServer &server) {
        serve(server, "/v1/models", R"({"data":[{"id":"m","owned_by":"llamacpp","meta":{"n_ctx_train":131072}}]})");
        serve(server, "/props", R"({"default_generation_settings":{"n_ctx":4096},"modalities":{"vision":false}})");
    }

    static QString messageOf(const Result<Model> &model) { return model ? QString() : model.error().message; }

private slots:
    void anAddressWorksHoweverItIsTyped() {
        for (const char *typed : {"http://box:8080", "http://box:8080/", " http://box:8080/v1/\n", "box:8080",
                                  "HTTP://BOX:8080/v1", "http://box:8080/v1/chat/completions"})
            QCOMPARE(baseUrlFrom(typed).value(), "http://box:8080/v1");
        QCOMPARE(baseUrlFrom("llm.example.com/openai").value(), "https://llm.example.com/openai/v1");
        QCOMPARE(baseUrlFrom("openrouter.ai").value(), "https://openrouter.ai/api/v1");
        QCOMPARE(baseUrlFrom("https://api.deepseek.com/anthropic").value(), "https://api.deepseek.com/anthropic/v1");
        for (const char *typed : {"", "ftp://box", "http://a b", "http://me:secret@box", "http://box?key=secret"})
            QVERIFY2(!baseUrlFrom(typed) && !baseUrlFrom(typed).error().message.contains("secret"), typed);
    }

    void anUnknownServerIsAskedOnceAndNeedNotAnswer() {
        ClientFixture fixture;
        QCOMPARE(awaited(fixture.client.complete({.baseUrl = fixture.server.origin()})).value(),
                 fixture.server.model());
        QCOMPARE(fixture.server.lookUps().size(), 1);

        const Model gone = ScriptedServer().model();
        QCOMPARE(awaited(fixture.client.complete(gone)).value(), gone);
        VERIFY_CONTAINS(messageOf(awaited(fixture.client.complete({.baseUrl = gone.baseUrl}))), u"Cannot reach");
    }

    void aServerWithNoVersionInItsPathsIsFound() {
        ClientFixture fixture;
        fixture.server.serve("/inference/models", modelList({"m"}, 8192));
        const QString baseUrl = fixture.server.origin() + u"/inference"_s;
        QCOMPARE(awaited(fixture.client.complete({.baseUrl = baseUrl})).value().baseUrl, baseUrl);
    }

    void aRoutersListOfModelsGivesTheirPrices() {
        ClientFixture fixture;
        serve(fixture.server, "/v1/models/user",
              R"({"data":[{"id":"m","pricing":{"prompt":"0.000002","completion":"0.000006"}}]})");
        fixture.client.useKey(fixture.server.baseUrl(), "key");
        QVERIFY(!fixture.settings.pricesOf("openrouter", "m"));
        QVERIFY(awaited(fixture.client.complete({"m", "openrouter", fixture.server.baseUrl()})));
        QCOMPARE(fixture.settings.pricesOf("openrouter", "m").value().rates.output, 6);
    }

    void aWrongModelNamesThoseThatThereAre() {
        ClientFixture fixture;
        VERIFY_CONTAINS(
            messageOf(awaited(fixture.client.complete({.id = "typo", .baseUrl = fixture.server.baseUrl()}))),
            u"has no model \"typo\". It has scripted.");
    }

    void theLoadedWindowOutranksTheTrainedOneAndALargerWish() {
        ClientFixture fixture;
        poseAsLlama(fixture.server);
        const Model model =
            awaited(fixture.client.complete({.baseUrl = fixture.server.baseUrl(), .contextWindow = 99'000})).value();
        QCOMPARE(model, (Model{"m", "llama.cpp", fixture.server.baseUrl(), api::completions, 4096, 1024, true, false}));
    }

    void aWrongKeyForLlamaIsFoundAlthoughItsListIsOpen() {
        ClientFixture fixture;
        poseAsLlama(fixture.server);
        fixture.server.serve("/props", ScriptedReply::error(401, "Invalid API Key"));
        VERIFY_CONTAINS(messageOf(awaited(fixture.client.complete({.baseUrl = fixture.server.baseUrl()}))),
                        u"LLAMA_API_KEY");
    }

    void serversThatDoNotNameThemselvesAreRecognised() {
        const auto modelOn = [](const QMap<QByteArray, QByteArray> &routes) {
            ClientFixture fixture;
            serve(fixture.server, "/v1/models", R"({"data":[{"id":"m:latest","owned_by":"someone"}]})");
            for (const auto &[path, json] : routes.asKeyValueRange())
                serve(fixture.server, path, json);
            const Model model =
                awaited(fixture.client.complete({.id = "m", .baseUrl = fixture.server.baseUrl()})).value();
            return u"%1 %2 %3"_s.arg(model.service, model.api).arg(model.contextWindow);
        };
        const QByteArray shown = R"({"model_info":{"general.architecture":"x","x.context_length":40960}})";
        QCOMPARE(modelOn({{"/api/ps", R"({"models":[]})"}, {"/api/show", shown}}), "ollama ollama-chat 16384");
        QCOMPARE(
            modelOn({{"/api/ps", R"({"models":[{"name":"m:latest","context_length":4096}]})"}, {"/api/show", shown}}),
            "ollama ollama-chat 4096");
        QCOMPARE(modelOn({{"/api/v1/models", R"({"models":[{"key":"m:latest","max_context_length":99000,)"
                                             R"("loaded_instances":[{"config":{"context_length":9000}}]}]})"}}),
                 "lmstudio openai-completions 9000");
        QCOMPARE(modelOn({{"/model/info",
                           R"({"data":[{"model_name":"m:latest","model_info":{"max_input_tokens":7000}}]})"}}),
                 "litellm openai-completions 7000");
        QCOMPARE(modelOn({{"/v1/models", R"({"data":[{"id":"m","owned_by":"openai","max_input_tokens":7000}]})"},
                          {"/model/info", R"({"data":[]})"}}),
                 "litellm openai-completions 7000");
        QCOMPARE(modelOn({}), "custom openai-completions 32768");
    }

    void aChosenServiceGetsItsKeyItsFormatAndTheCataloguesLimits() {
        ClientFixture fixture;
        serve(fixture.server, "/v1/models", R"({"data":[{"id":"claude-haiku-4-5-20251001"}]})");
        fixture.settings.servers["anthropic"].baseUrl = fixture.server.origin();
        fixture.settings.model = "anthropic/claude-haiku-4-5";
        qputenv("ANTHROPIC_API_KEY", "secret-key-123\n");
        const Result<Model> model = awaited(fixture.client.complete({}));
        qunsetenv("ANTHROPIC_API_KEY");
        QCOMPARE(model.value(),
                 (Model{"claude-haiku-4-5", "anthropic", fixture.server.baseUrl(), api::messages, 200'000, 32'000}));
        QCOMPARE(fixture.server.lookUps().first().headers["x-api-key"], "secret-key-123");

        fixture.settings.models["claude-haiku-4-5"].contextWindow = 50'000;
        QCOMPARE(awaited(fixture.client.complete({.id = "claude-haiku-4-5"})).value().contextWindow, 50'000);
    }

    void aHostedServicesKeyGoesToAnotherHostOnlyIfItIsNamed() {
        const auto variableAt = [](const QString &baseUrl) {
            return serverFrom("openai", {.baseUrl = baseUrl}).value().keyVariable;
        };
        QCOMPARE(variableAt("https://llm.example/v1"), "");
        QCOMPARE(variableAt("http://api.openai.com/other"), "");
        QCOMPARE(variableAt("api.openai.com"), "OPENAI_API_KEY");
        QCOMPARE(variableAt("localhost:4000"), "OPENAI_API_KEY");

        const Server named = serverFrom("openai", {.baseUrl = "llm.example", .keyVariable = "OPENAI_API_KEY"}).value();
        QCOMPARE(serverEntry("openai", named).value.toObject().value("keyVariable").toString(), "OPENAI_API_KEY");
    }

    void aServiceIsKnownInAnyCaseAndAMisspeltOneListsTheChoices() {
        const auto settingsWith = [](const QByteArray &service) {
            const QByteArray text = "{\"servers\": {\"box\": {\n\"service\": \"" + service + "\"}}}";
            return SettingsFile{.text = QString::fromUtf8(text), .root = objectOf(text)}.settings();
        };
        QStringList ids;
        for (const Service &service : services())
            ids += service.id;
        QCOMPARE(serverNamed(settingsWith("vLLM").value(), "box").value().service, "vllm");
        QCOMPARE(serverFrom("OpenAI", {}).value().keyVariable, "OPENAI_API_KEY");
        VERIFY_CONTAINS(settingsWith("vlm").error().message,
                        u"line 2: servers.box.service must be one of %1, not"_s.arg(ids.join(u", "_s)));
    }

    void discoveryOffersLocalServersAndKeysButContactsNoService() {
        ClientFixture fixture;
        poseAsLlama(fixture.server);
        ScriptedServer otherProgram;
        otherProgram.serve("/v1/models", ScriptedReply::http(200, "text/html", "<title>My blog</title>"));
        const QStringList addresses{fixture.server.origin(), otherProgram.origin(), ScriptedServer().origin()};
        qputenv("COPPICE_LOCAL_SERVERS", addresses.join(u',').toUtf8());
        qputenv("OPENAI_API_KEY", "secret-key-123");
        const QList<ServerReport> found = awaited(fixture.client.servers().discover());
        qputenv("COPPICE_LOCAL_SERVERS", "");
        qunsetenv("OPENAI_API_KEY");

        QCOMPARE(found.size(), 2);
        QCOMPARE(found[0].models.value(0).service, "llama.cpp");
        VERIFY_CONTAINS(found[0].advice.join(u' '), u"-sps 0");
        QVERIFY(found[1].title() == u"OpenAI" && found[1].models.isEmpty() && !found[1].error);
        for (const ReceivedRequest &request : fixture.server.lookUps() + otherProgram.lookUps())
            QVERIFY(!request.headers.contains("authorization"));
    }

    void aChoiceIsSavedAndComesBack() {
        ClientFixture fixture;
        QCOMPARE(awaited(fixture.client.complete({})).error().code, ErrorCode::NotFound);
        fixture.server.serve("/v1/models", modelList({"org/a", "org/b"}, 8192));
        QVERIFY(changeSettings(fixture.home, changesToChoose({.baseUrl = fixture.server.baseUrl()}, "org/b", {})));
        fixture.settings = loadSettings(fixture.home).value();
        QCOMPARE(awaited(fixture.client.complete({})).value().id, "org/b");
        QCOMPARE(awaited(fixture.client.complete({.id = "org/a"})).value().id, "org/a");
    }

    void aPresetEnlargesOnlyAWindowThatCoppiceLoads() {
        Settings settings;
        settings.presets["long"] = {.systemPrompt = "Be terse.", .thinking = "low", .contextWindow = 200'000};
        QCOMPARE(withPreset(modelOf("ollama", api::ollama), settings, "long").value().model.contextWindow, 200'000);
        const Configuration llama = withPreset(modelOf("llama.cpp", api::completions), settings, "long").value();
        QVERIFY(llama.model.contextWindow == 131'072 && llama.generation.thinking == u"low" &&
                llama.systemPrompt == "Be terse.");
        QVERIFY(!withPreset({}, settings, "short"));
    }

    void aPresetIsKnownByWhatItSet() {
        Settings settings;
        settings.presets = {{"blank", {}},
                            {"cool", {.temperature = 0.2}},
                            {"coolAndCareful", {.thinking = "high", .temperature = 0.2}},
                            {"short", {.contextWindow = 4096}},
                            {"terse", {.systemPrompt = "Be terse."}}};
        const Model model = modelOf("vllm", api::completions);
        for (const char *name : {"", "cool", "coolAndCareful", "short", "terse"})
            QCOMPARE(presetBehind(withPreset(model, settings, name).value(), settings), name);
        QCOMPARE(presetBehind({model, {"low", 0.2}}, settings), "cool");
        QCOMPARE(presetBehind({model, {"", 0.3}}, settings), "");
    }

    void afterACancelLlamaIsSentNothingUntilItsSlotsAreIdle() {
        ClientFixture fixture;
        Model llama = fixture.server.model();
        llama.service = "llama.cpp";
        serve(fixture.server, "/slots", R"([{"id":0,"is_processing":true}])");
        fixture.server.setHandler([](const ReceivedRequest &) { return chatReply({}).heldAt(0); });
        Exchange *background = fixture.client.send(requestTo(llama), &fixture.client);
        QTRY_COMPARE(fixture.server.heldCount(), 1);
        background->cancel();
        fixture.client.send(requestTo(llama), &fixture.client);
        QTRY_VERIFY(fixture.server.lookUps().size() >= 2);
        QCOMPARE(fixture.server.requests().size(), 1);
        serve(fixture.server, "/slots", R"([{"id":0,"is_processing":false}])");
        QTRY_COMPARE_WITH_TIMEOUT(fixture.server.requests().size(), 2, 3000);
    }
};

COPPICE_TEST(ServerDirectoryTest)

} // namespace coppice::test

#include "server_directory_test.moc"
