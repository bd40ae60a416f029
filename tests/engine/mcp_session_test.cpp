#include "rig/rig.h"
#include "support/scripted_mcp.h"
#include "support/test_registry.h"

namespace coppice::test {
namespace {

QString mcpSetting(const QString &name, const ScriptedMcp &server) {
    return u"mcpServers={\"%1\":{\"url\":\"%2\"}}"_s.arg(name, server.url());
}

void awaitOtherTools(const Rig &rig, qsizetype changes) {
    rig.waitUntil([&] { return rig.all<event::ToolsChanged>().size() >= changes; });
}

QByteArray toolsSentLast(const Rig &rig) {
    const QByteArray body = rig.model.server.requests().last().body;
    const qsizetype start = body.indexOf("\"tools\":");
    const qsizetype messages = body.indexOf("\"messages\":", start);
    return body.mid(start, messages < 0 ? body.lastIndexOf(']') - start : messages - start);
}

} // namespace

class McpSessionTest : public QObject {
    Q_OBJECT

private slots:
    void theToolsAreTheSameBytesInWhateverOrderServersAnswer() {
        const QByteArrayList listings{
            R"([{"name":"a","inputSchema":{"type":"object","properties":{"x":{},"y":{}}}},{"name":"b"}])",
            R"([{"name":"b"},{"inputSchema":{"properties":{"y":{},"x":{}},"type":"object"},"name":"a"}])"};
        QByteArrayList sent;
        for (const int run : {0, 1}) {
            std::array<ScriptedMcp, 2> servers;
            for (ScriptedMcp &server : servers) {
                server.holds = "tools/list";
                server.script["tools/list"] = [&](const ReceivedRequest &request) {
                    const QByteArray id = QByteArray::number(request.json().value("id").toInt());
                    return ScriptedReply::http(200, "application/json",
                                               "{\"id\":" + id + ",\"result\":{\"tools\":" + listings[run] + "}}");
                };
            }
            Rig rig({.settings = {mcpSetting("one", servers[0]), mcpSetting("two", servers[1])}});
            rig.waitUntil([&] { return servers[0].http.heldCount() + servers[1].http.heldCount() == 2; });
            servers[run].http.release();
            awaitOtherTools(rig, 1);
            servers[1 - run].http.release();
            awaitOtherTools(rig, 2);
            rig.say("Hello");
            sent += toolsSentLast(rig);
            rig.restart();
            rig.say("Again");
            sent += toolsSentLast(rig);
        }
        QCOMPARE(sent.first().count("mcp__"), 4);
        QCOMPARE(sent, QByteArrayList(4, sent.first()));
    }

    void aSlowServerHoldsUpNothingAndItsToolsWait_data() {
        QTest::addColumn<bool>("compacts");
        QTest::newRow("for a rewrite") << true;
        QTest::newRow("for the user's word") << false;
    }
    void aSlowServerHoldsUpNothingAndItsToolsWait() {
        QFETCH(bool, compacts);
        ScriptedMcp server({"deploy"});
        server.holds = "initialize";
        Rig rig({.settings = {mcpSetting("ops", server)}});
        rig.waitUntil([&] { return server.http.heldCount() == 1; });
        rig.say("Hello");
        const Seen first = rig.model.lastTurn();

        server.http.release();
        awaitOtherTools(rig, 1);
        QVERIFY(rig.all<event::ToolsChanged>().last().waiting);
        rig.say("More");
        QVERIFY(rig.model.lastTurn().extends(first));
        QVERIFY(!rig.model.lastTurn().holds("deploy"));
        const EntryId before = rig.leaf();

        if (compacts)
            rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        else
            rig.run(command::RefreshSetup{});
        rig.say("And now");
        QVERIFY(rig.model.lastTurn().holds("mcp__ops__deploy"));

        rig.run(command::GoTo{before});
        rig.say("Another branch");
        QVERIFY(rig.model.lastTurn().extends(first));
    }

    void whatAToolChangesLeavesACheckpoint() {
        ScriptedMcp server({"deploy"});
        Rig rig({.settings = {mcpSetting("ops", server), "approve=all"}});
        server.script["tools/call"] = [&](const ReceivedRequest &request) {
            rig.writeFile("version", "new\n");
            return server.answer(request, ScriptedMcp::saying("Deployed."));
        };
        rig.model.onTurn = [](const Seen &request) {
            return request.lastRole() == "tool" ? StrictModel::reply(request, {.text = "Done."})
                                                : calling(request, "mcp__ops__deploy", "{}");
        };
        awaitOtherTools(rig, 1);
        rig.writeFile("version", "old\n");
        const EntryId start = rig.leaf();
        rig.say("Deploy");
        const EntryId end = rig.leaf();
        rig.run(command::RestoreFiles{start});
        QCOMPARE(rig.readFile("version"), "old\n");
        rig.run(command::RestoreFiles{end});
        QCOMPARE(rig.readFile("version"), "new\n");
    }

    void readingASessionStartsNoServer() {
        ScriptedMcp server({"deploy"});
        Rig rig({.settings = {mcpSetting("ops", server)}});
        awaitOtherTools(rig, 1);
        rig.say("Hello");
        rig.restart();
        rig.pause();
        QCOMPARE(server.requests("server/discover").size(), 1);
        rig.say("Again");
        rig.waitUntil([&] { return server.requests("server/discover").size() == 2; });
    }
};

COPPICE_TEST(McpSessionTest)

} // namespace coppice::test

#include "mcp_session_test.moc"
