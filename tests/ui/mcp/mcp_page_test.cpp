#include "support/needs.h"
#include "support/scripted_mcp.h"
#include "support/test_registry.h"
#include "ui/harness/test_window.h"

namespace coppice::test {
namespace {

void openMcpPage(const TestWindow &ui) {
    ui.press("Ctrl+,");
    ui.click("settings:mcp");
}

void saveMcpEntry(const TestWindow &ui, const QString &text) {
    ui.click("mcpEntry");
    ui.press("Ctrl+A");
    ui.paste(text);
    ui.click("saveMcpEntry");
}

} // namespace

class McpPageTest : public QObject {
    Q_OBJECT

private slots:
    void aRealServerIsAddedTrimmedAndUsed() {
        COPPICE_NEEDS(programPath("mcp-server-everything"));
        TestWindow ui({.contextWindow = 32'768});
        openMcpPage(ui);
        ui.screenshot("mcp-empty");
        ui.click("addMcpServer");
        ui.screenshot("mcp-adding");
        saveMcpEntry(ui, R"("everything": {"args": ["stdio"]})");
        ui.waitForText("must have either a \"command\" or a \"url\"");
        ui.screenshot("mcp-refused");
        saveMcpEntry(ui, R"({"mcpServers": {"everything": {"command": "mcp-server-everything"},
            "broken": {"command": "sh", "args": ["-c", "echo '<b>No</b> licence' >&2; exit 3"]},
            "tracker": {"command": "tracker-mcp", "disabled": true}}})");
        ui.waitForText("<b>No</b> licence\"");
        ui.waitForText("13 of 13 tools");
        ui.click("mcpSummary:everything");
        ui.click("mcpTool:get-env");
        ui.waitForText("12 of 13 tools");
        ui.screenshot("mcp-servers");

        ui.model.onTurn = [](const Seen &request) {
            if (request.lastRole() == "tool")
                return StrictModel::reply(request, {"It says: " + request.lastText().toUtf8()});
            return StrictModel::reply(request, {.calls = {{"1", "mcp__everything__get-sum", R"({"a":2,"b":40})"}}});
        };
        ui.press("Ctrl+N");
        ui.send("Add 2 and 40");
        ui.waitForText("Call get-sum on everything");
        ui.waitForText("get-sum (everything)");
        ui.screenshot("mcp-approval");
        ui.click("allowOnce");
        ui.waitForText("It says: The sum of 2 and 40 is 42.");
        QVERIFY(!ui.model.lastTurn().holds("get-env"));
        ui.screenshot("mcp-called");
    }

    void newToolsWaitUntilTheirPriceIsAccepted() {
        ScriptedMcp server({"deploy"});
        server.holds = "tools/list";
        TestWindow ui({.settings = {{"mcpServers", QJsonObject{{"ops", QJsonObject{{"url", server.url()}}}}}}});
        ui.say("Hello");
        const Seen first = ui.model.lastTurn();
        ui.waitUntil([&] { return server.http.heldCount() == 1; });
        server.http.release();
        ui.item("toolChange");
        ui.screenshot("mcp-waiting");
        ui.say("More");
        QVERIFY(ui.model.lastTurn().extends(first));

        ui.click("takeUpTools");
        ui.waitUntil([&] { return !ui.find("toolChange"); });
        ui.say("And now");
        QVERIFY(ui.model.lastTurn().holds("mcp__ops__deploy"));
    }

    void aServerIsRestartedRenamedSwitchedOffAndRemoved() {
        ScriptedMcp server({"deploy"});
        TestWindow ui({.settings = {{"mcpServers", QJsonObject{{"ops", QJsonObject{{"url", server.url()}}}}}}});
        openMcpPage(ui);
        ui.waitForText("1 of 1 tools");
        server.tools += QJsonObject{{"name", "undo"}};
        ui.click("mcpRestart:ops");
        ui.waitForText("2 of 2 tools");

        ui.click("mcpEdit:ops");
        saveMcpEntry(ui, ui.item("mcpEntry")->property("text").toString().replace("\"ops\"", "\"work\""));
        ui.click("mcpSwitch:work");
        ui.item("Off");
        QVERIFY(!ui.find("mcp:ops"));

        ui.click("mcpRemove:work");
        ui.click("dialogAccept");
        ui.waitUntil([&] { return !ui.find("mcp:work"); });
    }
};

COPPICE_TEST(McpPageTest)

} // namespace coppice::test

#include "mcp_page_test.moc"
