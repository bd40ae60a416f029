#include "mcp_bench.h"
#include "support/scripted_mcp.h"
#include "support/test_registry.h"
#include "tools/approval/trust.h"

#include <QTest>

namespace coppice::test {
namespace {

// Greets on both outputs, lists the tool "t", and runs `onCall` when that is called.
McpServerSettings serverThatOnACall(const QString &onCall) {
    return shellServer(QString(R"sh(echo Welcome; echo starting >&2
        while read -r line; do
            id=${line#*\"id\":}; id=${id%%,*}
            reply() { printf '{"jsonrpc":"2.0","id":%s,%s}\r\n' "$id" "$1"; }
            case $line in
                *server/discover*) reply '"error":{"code":-32601,"message":"unknown"}';;
                *\"initialize\"*) reply '"result":{"protocolVersion":"2024-11-05","capabilities":{"tools":{}}}';;
                *tools/list*) reply '"result":{"tools":[{"name":"t"}]}';;
                *tools/call*) ON_CALL;;
            esac
        done)sh")
                           .replace("ON_CALL", onCall));
}

bool isAlive(const QByteArray &pid) {
    QFile status("/proc/" + pid.trimmed() + "/stat");
    return status.open(QIODevice::ReadOnly) && !status.readAll().contains(") Z ");
}

} // namespace

class McpFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void aServerThatCannotStartSaysWhy() {
        const QList<std::pair<McpServerSettings, QByteArray>> cases{
            {{.command = "npx -y thing"}, "arguments belong in \"args\""},
            {{.command = "./absent"}, "could not be started"},
            {{.command = "sh", .workingFolder = "absent"}, "could not be started"},
            {shellServer("echo no licence >&2; exit 3"), "status 3, saying \"no licence\""},
            {shellServer("cat /dev/zero"), "over 32 MB"},
            {{.command = "sh", .arguments = {"${COPPICE_UNSET}"}}, "variable COPPICE_UNSET"},
            {serverAt("localhost/mcp"), "starts with http://"},
        };
        for (const auto &[server, cause] : cases) {
            McpBench bench(server);
            VERIFY_HAS(bench.problemOfStart(), cause);
        }
    }

    void onlyTheFoldersOwnServerRunsInTheFolder() {
        McpBench bench({.command = "sh", .arguments = {"-c", "echo $PWD $0; exit 1", "./notes"}});
        VERIFY_HAS(bench.problemOfStart(), (bench.home.dataFolder + "/mcp/work " + bench.path("notes")).toUtf8());

        bench.put(".mcp.json", R"({"mcpServers": {"s": {"command": "pwd"}}})");
        const WorkFolder folder = WorkFolder::of(bench.folder, bench.home);
        QVERIFY(FolderSettings::of(folder).value().trust());
        bench.mcp->configure(settingsInFolder(bench.settings, folder));
        VERIFY_HAS(bench.problemOfStart(), bench.folder.toUtf8() + '"');
    }

    void theSameFailureIsToldOnce() {
        McpBench bench(shellServer("exit 1"));
        for (int attempt = 0; attempt < 3; ++attempt) {
            bench.problemOfStart();
            QCoreApplication::processEvents();
        }
        QVERIFY(waitUntil([&] { return !bench.warnings.isEmpty(); }));
        QCOMPARE(bench.warnings, QStringList("The MCP server \"s\" is not available: it ended with status 1."));
    }

    void aServerThatDiesInACallIsStartedForTheNext() {
        McpBench bench(serverThatOnACall(R"([ -e died ] || { touch died; exit 9; }; reply '"result":{}')"));
        QCOMPARE(bench.problemOfStart(), "");
        VERIFY_HAS(said(bench.use("t")), "may or may not have taken effect: it ended with status 9");
        QCOMPARE(bench.toolNames(), QStringList("t"));
        QCOMPARE(said(bench.use("t")), "(no output)");
    }

    void aServerEndsWithAllThatItStartedOnceNobodyUsesIt() {
        McpBench bench(shellServer("trap '' TERM; sleep 600 & echo $! > pid; wait"));
        bench.mcp->start();
        QVERIFY(waitUntil([&] { return bench.get("pid").endsWith('\n'); }));
        auto other = std::make_unique<McpTools>(bench.pool, WorkFolder::of(bench.folder, bench.home));
        other->configure(bench.settings);
        bench.mcp.reset();
        QCOMPARE(other->statuses().first().state, mcp::Server::State::Starting);
        QVERIFY(isAlive(bench.get("pid")));
        other.reset();
        QVERIFY(waitUntil([&] { return !isAlive(bench.get("pid")); }));
    }

    void aSilentCallEndsAndIsCancelled() {
        ScriptedMcp server({"t"});
        server.holds = "tools/call";
        McpServerSettings entry = serverAt(server.url());
        entry.timeoutSeconds = 0.05;
        McpBench bench(entry);
        QCOMPARE(bench.problemOfStart(), "");
        VERIFY_HAS(said(bench.use("t")), "said nothing for 0.05 seconds");
        QVERIFY(waitUntil([&] { return server.requests("notifications/cancelled").size() == 1; }));
    }

    void aRestartEndsARunningCall() {
        ScriptedMcp server({"t"});
        server.holds = "tools/call";
        McpBench bench(serverAt(server.url()));
        QCOMPARE(bench.problemOfStart(), "");
        bench.begin("mcp__s__t", {});
        QVERIFY(waitUntil([&] { return server.http.heldCount() == 1; }));
        bench.mcp->restart("s");
        VERIFY_HAS(said(bench.result()), "it was restarted");
        QCOMPARE(bench.problemOfStart(), "");
    }

    void aCallIsRepeatedOnlyIfTheServerDidNothing() {
        ScriptedMcp server({"t"});
        McpBench bench(serverAt(server.url()));
        QCOMPARE(bench.problemOfStart(), "");
        server.session = "second";
        QCOMPARE(said(bench.use("t")), "Did t");
        QCOMPARE(server.requests("tools/call").size(), 2);

        server.script["tools/call"] = [](const auto &) { return ScriptedReply::json({}).cutAfter(0); };
        VERIFY_HAS(said(bench.use("t")), "may or may not");
        QCOMPARE(server.requests("tools/call").size(), 3);
    }

    void rememberedToolsAreOfferedAtOnceAndStopEndsTheWaitForTheirServer() {
        ScriptedMcp server({"t"});
        McpBench bench(serverAt(server.url()));
        QCOMPARE(bench.problemOfStart(), "");
        server.holds = "initialize";
        bench.reopen();
        QCOMPARE(bench.toolNames(), QStringList("t"));
        bench.begin("mcp__s__t", {});
        QVERIFY(waitUntil([&] { return server.http.heldCount() == 1; }));
        bench.toolbox().stop();
        QCOMPARE(bench.result().outcome, Outcome::Stopped);
        server.http.release();
        QCOMPARE(said(bench.use("t")), "Did t");
        QCOMPARE(server.requests("tools/call").size(), 1);
    }

    void aDeniedOrSwitchedOffCallNeverReachesTheServer() {
        ScriptedMcp server({"t"});
        McpBench bench(serverAt(server.url()), ApprovalMode::Edits);
        QCOMPARE(bench.problemOfStart(), "");
        bench.answer = {.allow = false};
        VERIFY_HAS(said(bench.use("t", {{"to", "all"}})), "denied");
        QCOMPARE(bench.asked.first().title, "Call t on s");
        VERIFY_HAS(bench.asked.first().command, "\"to\": \"all\"");

        bench.answer.reset();
        bench.begin("mcp__s__t", {});
        QVERIFY(waitUntil([&] { return bench.asked.size() == 2; }));
        bench.settings.mcp.switches["s/t"] = false;
        bench.mcp->configure(bench.settings);
        bench.toolbox().answer({bench.asked.last().id, true});
        VERIFY_HAS(said(bench.result()), "switched this tool off");
        QVERIFY(server.requests("tools/call").isEmpty());
    }

    void headersGoToTheirServerAlone() {
        ScriptedMcp server;
        const ScriptedMcp other;
        McpServerSettings entry = serverAt(server.url());
        entry.headers["Authorization"] = "Bearer abc";
        McpBench bench(entry);
        server.script["initialize"] = [&](const auto &) {
            return ScriptedReply::http(307, "text/plain", {}, {"Location: " + other.url().toUtf8()});
        };
        VERIFY_HAS(bench.problemOfStart(), "set its \"url\" to " + other.url().toUtf8());
        QCOMPARE(server.requests("initialize").first().headers["authorization"], "Bearer abc");

        bench.settings.mcp.servers["s"].transport = McpServerSettings::Transport::Sse;
        bench.reopen();
        server.http.serve("/mcp", ScriptedReply::stream({"event: endpoint\ndata: " + other.url().toUtf8() + "\n\n"}));
        VERIFY_HAS(bench.problemOfStart(), "sent to another server");
        QVERIFY(other.http.requests().isEmpty());
    }

    void aListIsReadPageByPage() {
        ScriptedMcp server;
        server.script["tools/list"] = [&](const ReceivedRequest &request) {
            const bool first = !request.json().value("params")["cursor"].isString();
            return server.answer(request, {{"tools", QJsonArray{QJsonObject{{"name", first ? "z" : "a"}}}},
                                           {"nextCursor", first ? QJsonValue("") : QJsonValue()}});
        };
        McpBench bench(serverAt(server.url()));
        QCOMPARE(bench.problemOfStart(), "");
        QCOMPARE(bench.toolNames(), QStringList({"a", "z"}));
    }

    void aServerThatFloodsWithRequestsIsDropped() {
        McpBench bench(serverThatOnACall("yes '{\"id\":1,\"method\":\"ping\"}'"));
        QCOMPARE(bench.problemOfStart(), "");
        VERIFY_HAS(textOf(bench.use("t").blocks), "over 100 requests in a second");
    }
};

COPPICE_TEST(McpFaultsTest)

} // namespace coppice::test

#include "mcp_faults_test.moc"
