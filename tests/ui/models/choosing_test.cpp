#include "support/llama_server.h"
#include "support/model_hub.h"
#include "support/test_registry.h"
#include "ui/harness/test_window.h"

#include <QScopeGuard>

namespace coppice::test {

// The first start, and picking another model later.
class ChoosingTest : public QObject {
    Q_OBJECT

private slots:
    void oneClickLeadsFromNothingToAReplyOfTheBuiltInEngine() {
        COPPICE_NEEDS_LLAMA();
        QFile weights(testModelPath());
        QVERIFY(weights.open(QIODevice::ReadOnly));
        const QByteArray content = weights.readAll();
        ScriptedServer hub;
        const QString url = publishModel(hub, content);
        hub.serve(
            "/blob",
            ScriptedReply::http(200, "application/octet-stream", content).splitEvery(content.size() / 3).heldAt(1));
        TestWindow ui({.settings = {{"engine.downloadUrl", url},
                                    {"engine.arguments", QJsonArray{"-t", "1", "--grammar", "root ::= \"Paris\""}},
                                    {"models.small.maxOutput", 16}},
                       .withModel = false,
                       .withFolder = false});
        ui.waitForText("No running server and no key was found.");
        ui.screenshot("first-start-empty");
        QVERIFY(hub.lookUps().isEmpty());

        ui.click("engineStart");
        ui.waitUntil([&] { return hub.heldCount() == 1 && ui.shows(" MB of "); });
        ui.screenshot("first-start-downloading");
        hub.release();
        ui.waitForText("Just chat, or choose a folder");
        ui.say("What is the capital of France?");
        ui.screenshot("first-start-reply");
        QVERIFY(ui.shows("Paris"));
    }

    void aMissingEngineSaysHowToGetItAndDownloadsNothing() {
        ScriptedServer hub;
        TestWindow ui({.settings = {{"engine.downloadUrl", publishModel(hub, "GGUF")}, {"engine.program", "/none"}},
                       .withModel = false});
        ui.waitForText("which is no program");
        ui.screenshot("first-start-no-engine");
        ui.click("engineStart");
        ui.item("modelError");
        QVERIFY(hub.lookUps().isEmpty());
    }

    void aRunningServerIsOneClickAwayAndIsRemembered() {
        ScriptedServer nearby;
        nearby.serve("/v1/models", modelList({"<b>bold</b>", "plain"}, 8192));
        nearby.setHandler([](const ReceivedRequest &) { return chatReply({.text = "Welcome."}); });
        qputenv("COPPICE_LOCAL_SERVERS", nearby.origin().toUtf8());
        qputenv("DEEPSEEK_API_KEY", "never-sent");
        const auto restore = qScopeGuard([] {
            qputenv("COPPICE_LOCAL_SERVERS", "");
            qunsetenv("DEEPSEEK_API_KEY");
        });
        TestWindow ui({.withModel = false});
        ui.item("offer:Use the key in DEEPSEEK_API_KEY");
        ui.screenshot("first-start-found");

        ui.click("offer:<b>bold</b>");
        ui.waitUntil([&] { return ui.item("modelButton")->property("text") == "<b>bold</b>"; });
        ui.say("Hello");
        QCOMPARE(nearby.requests().last().json()["model"], "<b>bold</b>");
        ui.reopen();
        ui.press("Ctrl+N");
        ui.waitForText("New session");
        ui.waitUntil([&] { return ui.item("modelButton")->property("text") == "<b>bold</b>"; });
    }

    void aRememberedServerThatIsGoneIsNamedAndOthersAreOffered() {
        const QString gone = ScriptedServer().origin();
        TestWindow ui({.settings = {{"model", "gone/m"}, {"servers.gone.baseUrl", gone}}, .withModel = false});
        QVERIFY(ui.item("modelError")->property("text").toString().startsWith("Cannot reach"));
        ui.item("engineStart");
        ui.screenshot("first-start-gone");
    }

    void aSessionSwitchesItsModelFormatThinkingAndPreset() {
        ScriptedServer other;
        other.serve("/v1/models", modelList({"large", "little"}, 32'000));
        other.setHandler([](const ReceivedRequest &) { return messagesReply({.text = "From the other."}); });
        TestWindow ui({.settings = {{"servers.other.baseUrl", other.origin()},
                                    {"servers.other.api", "anthropic-messages"},
                                    {"presets.cool.temperature", 0.25}}});
        ui.say("FIRST");
        ui.press("Ctrl+M");
        ui.item("offer:little");
        ui.screenshot("model-popup");
        ui.type("lit");
        ui.press("Return");
        ui.waitUntil([&] { return ui.session().setup().model.id == "little"; });

        ui.click("modelButton");
        ui.click("presetChoice");
        ui.click("cool");
        ui.click("Off");
        ui.press("Escape");
        ui.waitForText("little · thinking off");
        ui.say("SECOND");
        const ReceivedRequest sent = other.requests().last();
        QVERIFY(sent.path == "/v1/messages" && sent.body.contains("FIRST"));
        QCOMPARE(sent.json()["temperature"], 0.25);
        QCOMPARE(sent.json()["thinking"].toObject()["type"], "disabled");

        ui.reopen();
        ui.waitForText("little · thinking off");
        ui.click("modelButton");
        ui.waitUntil([&] { return ui.item("presetChoice")->property("currentText") == "cool"; });
    }

    void aLongPrefillShowsHowFarItIs() {
        TestWindow ui;
        ui.model.onTurn = [](const Seen &request) {
            ScriptedReply reply = StrictModel::reply(request, {"Read."});
            reply.pieces.insert(1,
                                "data: {\"choices\":[],\"prompt_progress\":{\"total\":8000,\"processed\":2000}}\n\n");
            return reply.heldAt(2);
        };
        ui.send("Hello");
        ui.waitForText("Reading the prompt, 25 %");
        ui.screenshot("prefill");
        ui.click("stop");
        ui.waitUntil([&] { return ui.model.server.requests().first().abandoned; });
        QCOMPARE(ui.model.server.requests().size(), 1);
    }
};

COPPICE_TEST(ChoosingTest)

} // namespace coppice::test

#include "choosing_test.moc"
