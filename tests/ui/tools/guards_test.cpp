#include "support/test_registry.h"
#include "tools/files/file_io.h"
#include "ui/harness/test_window.h"

namespace coppice::test {

class GuardsTest : public QObject {
    Q_OBJECT

    // The model makes these calls, one to a reply, and then ends its turn.
    static void script(TestWindow &ui, QList<std::pair<QString, Utf8>> calls) {
        ui.model.onTurn = [calls = std::move(calls)](const Seen &request) mutable {
            if (calls.isEmpty())
                return StrictModel::reply(request, {"All done."});
            const auto [tool, arguments] = calls.takeFirst();
            return StrictModel::reply(request, {.calls = {{u"call%1"_s.arg(request.number), tool, arguments}}});
        };
    }
    static void awaitCard(const TestWindow &ui, const QString &part) {
        ui.waitUntil([&] {
            const QQuickItem *details = ui.find("approvalDetails");
            return details && details->property("text").toString().contains(part) && ui.item("refuse")->isEnabled();
        });
    }

private slots:
    void aCallIsAllowedOnceOrForGoodOrRefusedWithAReason() {
        TestWindow ui;
        const QString file = ui.folder.filePath("sum.py");
        QVERIFY(writeWholeFile(file, "def total(items):\n    return sum(items) - 1\n"));
        script(ui, {{"edit", R"({"path":"sum.py","old_text":" - 1","new_text":""})"},
                    {"bash", R"({"command":"ls && wc -l sum.py"})"},
                    {"bash", R"({"command":"ls -l"})"},
                    {"bash", R"({"command":"ls && rm sum.py","unsandboxed":true})"}});
        ui.send("Fix the sum");
        awaitCard(ui, "+    return sum(items)\n");
        ui.screenshot("approve-edit");
        ui.type("y");
        QVERIFY(readWholeFile(file)->contains("- 1"));
        ui.click("allowOnce");

        awaitCard(ui, "ls && wc");
        QVERIFY(!readWholeFile(file)->contains("- 1"));
        QVERIFY(ui.shows("ls …, wc …"));
        ui.screenshot("approve-command");
        ui.press("Alt+A");

        awaitCard(ui, "rm sum.py");
        QVERIFY(ui.shows("Outside the sandbox"));
        ui.click("refusalReason");
        ui.type("Keep it");
        ui.screenshot("approve-outside");
        ui.press("Return");
        ui.waitForText("All done.");
        QVERIFY(QFile::exists(file) && ui.model.lastTurn().holds("Keep it") && !ui.find("approvalCard"));

        ui.press("Ctrl+,");
        ui.click("settings:tools");
        ui.resize({1280, 1000});
        ui.item("revoke:1");
        ui.screenshot("tools-page");
        ui.click("revoke:0");
        ui.waitUntil([&] { return !ui.find("ls …") && ui.find("wc …"); });
    }

    void aLongDiffLeavesTheButtonsInViewAndStopClosesIt() {
        TestWindow ui({.contextWindow = 100'000, .size = {760, 560}});
        script(ui,
               {{"write", R"({"path":"long.txt","content":"LINES"})"_ba.replace("LINES", "line\\n"_ba.repeated(900))}});
        ui.send("Write");
        awaitCard(ui, "+line");
        ui.waitForText("Scroll to see all 903 lines");
        ui.screenshot("approve-long");
        const QQuickItem *button = ui.item("allowOnce");
        QCOMPARE_LT(button->mapToScene({0, button->height()}).y(), ui.window().height());
        ui.press("Esc");
        ui.waitUntil([&] { return !ui.find("approvalCard"); });
        QVERIFY(!QFile::exists(ui.folder.filePath("long.txt")));
    }

    void aFoldersSettingsCountOnceTheyAreReviewedAndTrusted() {
        TestWindow ui;
        QVERIFY(writeWholeFile(ui.folder.filePath(".coppice/settings.json"),
                               R"({"approve": "edits", "tools": {"bubblewrap": "/bin/false"}})"));
        ui.say("Hello");
        ui.item("trustPrompt");
        ui.screenshot("trust-prompt");
        ui.click("reviewTrust");
        QVERIFY(ui.item("trustSettings")->property("text").toString().contains("edits"));
        ui.screenshot("trust-dialog");
        ui.click("dialogAccept");
        ui.waitForText("no sandbox: bubblewrap does not work");
        ui.screenshot("no-sandbox");
        QVERIFY(!ui.find("trustPrompt"));

        script(ui, {{"write", R"({"path":"a","content":"x"})"}});
        ui.say("Write");
        QVERIFY(QFile::exists(ui.folder.filePath("a")));
    }

    void aFolderCanBeTrustedBeforeTheFirstMessage() {
        TestWindow ui;
        QVERIFY(writeWholeFile(ui.folder.filePath(".coppice/settings.json"), R"({"approve": "edits"})"));
        ui.reopen();
        ui.item("trustPrompt");
        ui.screenshot("trust-at-start");
        ui.click("reviewTrust");
        ui.click("dialogAccept");
        ui.waitUntil([&] { return !ui.find("trustPrompt") && !ui.find("trustSettings"); });
        script(ui, {{"write", R"({"path":"a","content":"x"})"}});
        ui.say("Write");
        QVERIFY(QFile::exists(ui.folder.filePath("a")));
    }

    void aSessionWithNoFolderIsAPlainChat() {
        TestWindow ui({.withFolder = false});
        script(ui, {{"bash", R"({"command":"true"})"}});
        ui.say("Hello");
        const Seen last = ui.model.lastTurn();
        QCOMPARE(last.body["tools"].toArray().size(), 1);
        QVERIFY(last.holds("There is no tool") && !last.holds("working folder"));
        ui.waitForText("All done.");
    }

    void aListOnTheToolsPageIsSaved() {
        TestWindow ui;
        ui.press("Ctrl+,");
        ui.click("settings:tools");
        ui.click("setting:tools.writable");
        ui.paste("~/one two\n\n/three ");
        ui.click("setting:tools.network");
        ui.waitUntil([&] { return loadSettings(ui.engine().home())->tools.network; });
        QCOMPARE(loadSettings(ui.engine().home())->tools.writable, QStringList({"~/one two", "/three"}));
    }
};

COPPICE_TEST(GuardsTest)

} // namespace coppice::test

#include "guards_test.moc"
