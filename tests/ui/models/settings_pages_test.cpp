#include "support/test_registry.h"
#include "ui/harness/test_window.h"

#include <QSaveFile>

namespace coppice::test {

class SettingsPagesTest : public QObject {
    Q_OBJECT

    static Settings savedBy(const TestWindow &ui) { return must(loadSettings(Home::in(ui.home.path()))); }

    static void openPage(const TestWindow &ui, const QString &page) {
        if (!ui.find("settings"))
            ui.press("Ctrl+,");
        ui.click("settings:" + page);
    }

    static void fill(const TestWindow &ui, const QString &field, const QString &text) {
        ui.click(field);
        ui.press("Ctrl+A");
        ui.press("Delete");
        ui.type(text);
        ui.press("Return");
    }

private slots:
    void aServerIsTestedSavedAndRemoved() {
        ScriptedServer vllm;
        vllm.serve("/v1/models", ScriptedReply::error(401, "Unauthorized"));
        TestWindow ui;
        openPage(ui, "servers");
        ui.click("addServer");
        ui.type(vllm.origin().remove("http://") + '/');
        ui.click("testConnection");
        ui.waitForText("wants a valid key");
        ui.screenshot("settings-server-refused");

        const QJsonObject listed{{"id", "qwen3-32b"}, {"owned_by", "vllm"}, {"max_model_len", 40'000}};
        vllm.serve("/v1/models", ScriptedReply::json({{"data", QJsonArray{listed}}}));
        ui.click("serverKey");
        ui.paste("sk-pasted\n");
        ui.click("testConnection");
        ui.waitForText("--enable-prompt-tokens-details");
        QCOMPARE(vllm.lookUps().last().headers["authorization"], "Bearer sk-pasted");
        ui.screenshot("settings-server-tested");

        fill(ui, "serverKey", "");
        ui.click("saveServer");
        ui.waitUntil([&] { return !ui.find("saveServer") && ui.shows("qwen3-32b"); });
        QCOMPARE(savedBy(ui).servers["127.0.0.1"].baseUrl, vllm.baseUrl());
        ui.screenshot("settings-servers");

        ui.click("removeServer");
        ui.waitUntil([&] { return !ui.shows("qwen3-32b"); });
        QCOMPARE(savedBy(ui).servers.keys(), QStringList{"test"});
    }

    void theArrowsWalkThePagesAtOnce() {
        TestWindow ui;
        ui.click("openCosts");
        ui.press("Ctrl+,");
        ui.item("addServer");
        ui.press("Down");
        ui.item("refreshCatalogue");
    }

    void aValueIsSavedOrRefusedWithItsReason() {
        TestWindow ui;
        openPage(ui, "context");
        fill(ui, "setting:context.thresholdPercent", "99");
        ui.waitForText("from 30 to 95, not 99");
        QCOMPARE(ui.item("setting:context.thresholdPercent")->property("text"), "99");
        ui.screenshot("settings-context");
        fill(ui, "setting:context.thresholdPercent", "55");
        ui.click("setting:context.prune");
        ui.click("setting:context.timing");
        ui.click("While I wait");
        const ContextSettings wanted{
            .thresholdPercent = 55, .timing = ContextSettings::Timing::Blocking, .prune = false};
        ui.waitUntil([&] { return savedBy(ui).context == wanted && !ui.shows("not 99"); });

        fill(ui, "setting:context.thresholdPercent", "");
        ui.waitUntil([&] { return savedBy(ui).context.thresholdPercent == 70; });
        openPage(ui, "engine");
        fill(ui, "setting:engine.contextWindow", "8192");
        ui.waitUntil([&] { return savedBy(ui).engine.contextWindow == 8192; });
        ui.screenshot("settings-engine");
        ui.click("setting:engine.program");
        ui.type("typed-and-left");
        ui.press("Escape");
        ui.waitUntil([&] { return savedBy(ui).engine.program == "typed-and-left"; });
    }

    void aPresetAndAModelsOwnFiguresReachTheNextSession() {
        TestWindow ui({.size = {1280, 960}});
        openPage(ui, "models");
        fill(ui, "newEntry:models", "scripted");
        fill(ui, "setting:models.scripted.maxOutput", "321");
        fill(ui, "setting:models.scripted.prices", "3, 15, 0.3, 3.75");
        ui.screenshot("settings-models");
        openPage(ui, "presets");
        fill(ui, "newEntry:presets", "terse");
        ui.click("presetPrompt");
        ui.type("Be terse.");
        fill(ui, "setting:presets.terse.extra", "{\"seed\": 7}");
        ui.click("setting:preset");
        ui.press("Down");
        ui.press("Return");
        ui.waitUntil([&] { return savedBy(ui).preset == "terse"; });
        ui.screenshot("settings-presets");
        QCOMPARE(savedBy(ui).pricesOf({}, "scripted").value().rates.output, 15);

        ui.click("leavePage");
        const auto *selector = ui.item("modelButton")->property("selector").value<QObject *>();
        ui.waitUntil([&] { return selector->property("preset") == "terse" && !selector->property("busy").toBool(); });
        ui.say("Hello");
        const Seen sent = ui.model.lastTurn();
        QVERIFY(sent.holds("Be terse."));
        QCOMPARE(sent.body["seed"], 7);
        QCOMPARE(sent.body["max_tokens"], 321);
    }

    void aFileThatIsBrokenOutsideNamesItsLineAndIsNotOverwritten() {
        TestWindow ui;
        openPage(ui, "context");
        const QString path = Home::in(ui.home.path()).settingsFile();
        const auto replaceFile = [&](const QByteArray &text) {
            QSaveFile file(path);
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text) == text.size() && file.commit());
        };
        const QByteArray broken = "{\n  \"approve\": \"ask\",\n  oops\n}";
        replaceFile(broken);
        ui.waitForText("settings.json, line 3");
        ui.click("setting:context.prune");
        ui.item("settingError:context.prune");
        ui.screenshot("settings-broken");
        QVERIFY(ui.item("setting:context.prune")->property("checked").toBool());
        QCOMPARE(QFileInfo(path).size(), broken.size());

        replaceFile("{\"context\": {\"keptTokens\": 4321}}");
        ui.waitUntil([&] { return ui.shows("4321") && !ui.shows("line 3"); });

        QVERIFY(QFile::rename(path, path + u'~'));
        ui.waitUntil([&] { return !ui.shows("4321"); });
        replaceFile("{\"context\": {\"keptTokens\": 8765}}");
        ui.waitForText("8765");
    }
};

COPPICE_TEST(SettingsPagesTest)

} // namespace coppice::test

#include "settings_pages_test.moc"
