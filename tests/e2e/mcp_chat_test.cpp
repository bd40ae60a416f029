#include "support/cli.h"
#include "support/needs.h"
#include "support/scripted_mcp.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {
namespace {

QByteArray mcpEntryFor(const ScriptedMcp &server) {
    return "{\"mcpServers\": {\"ops\": {\"url\": \"" + server.url().toUtf8() + "\"}}}";
}

QStringList optionsToReach(const ScriptedServer &model) {
    return {"--base-url", model.baseUrl(), "--model", "scripted"};
}

} // namespace

class McpChatTest : public QObject {
    Q_OBJECT

private slots:
    void aRealServersToolIsApprovedAndCalled() {
        COPPICE_NEEDS(programPath("mcp-server-filesystem"));
        const Cli cli;
        const Cli::Run added =
            cli.run({"mcp", "--add"}, R"("files": {"command": "mcp-server-filesystem", "args": ["."]})");
        QVERIFY2(added.status == 0 && added.out.contains("files · ready"), added.out + added.err);
        QCOMPARE(cli.run({"mcp", "--off", "files/move_fiel"}).status, 1);
        QCOMPARE(cli.run({"mcp", "--off", "files/move_file"}).status, 0);

        ScriptedServer model(32'768);
        model.enqueue(chatReply({.calls = {{"1", "mcp__files__write_file", R"({"path":"a.txt","content":"é"})"}}}));
        model.enqueue(chatReply({.text = "Written."}));
        CliChat chat(cli, optionsToReach(model));
        chat.send({{"type", "prompt"}, {"text", "Write a file"}});
        const QJsonObject approval = chat.await("approval");
        QCOMPARE(approval["title"].toString(), "Call write_file on files");
        QVERIFY(!QFile::exists(cli.folder() + "/a.txt"));
        chat.send({{"type", "approve"}, {"id", approval["id"]}, {"allow", true}});
        chat.await("settled");
        QCOMPARE(chat.finish(), 0);

        QCOMPARE(QFileInfo(cli.folder() + "/a.txt").size(), 2);
        QVERIFY(model.requests().last().body.contains("Successfully wrote"));
        QVERIFY(!model.requests().last().body.contains("mcp__files__move_file"));
    }

    void aChangeIsSavedAlthoughAServerIsDown() {
        const Cli cli;
        QCOMPARE(cli.run({"mcp", "--add"}, R"("dead": {"command": "false"})").status, 0);
        QCOMPARE(cli.run({"mcp"}).status, 1);
    }

    void aMuteServerAndADeadOneLeaveTheChatAlone() {
        const Cli cli;
        ScriptedServer model;
        model.enqueue(chatReply({.text = "Here."}));
        const QString servers = R"(mcpServers={"mute":{"command":"sleep","args":[600]},"dead":{"command":"false"}})";
        CliChat chat(cli, optionsToReach(model) + QStringList{"--set", servers});
        QVERIFY(chat.await([](const QJsonObject &event) {
                        return event["message"] == "The MCP server \"dead\" is not available: it ended with status 1.";
                    })
                    .contains("message"));
        QVERIFY2(!chat.prompt("Hello").isEmpty() && chat.events("error").isEmpty(), chat.transcript());
        QCOMPARE(chat.finish(), 0);
    }

    void aScriptIsToldOfANewServerOrAsksToWaitForIt() {
        const Cli cli;
        ScriptedMcp server({"deploy"});
        server.holds = "tools/list";
        ScriptedServer model;
        model.setHandler([](const auto &) { return chatReply({.text = "Here."}); });
        const QStringList chat = QStringList{"chat", "-p", "Hello"} + optionsToReach(model) +
                                 QStringList{"--set", u"mcpServers={\"ops\":{\"url\":\"%1\"}}"_s.arg(server.url())};
        const Cli::Run hurried = cli.run(chat);
        QCOMPARE(hurried.out, "Here.\n");
        QVERIFY2(hurried.err.contains("\"ops\" has not listed its tools yet"), hurried.err);

        server.holds.clear();
        for (const QStringList &options : {QStringList{"--wait-for-mcp"}, QStringList()}) {
            QVERIFY(!cli.run(chat + options).err.contains("ops"));
            QVERIFY(model.requests().last().body.contains("mcp__ops__deploy"));
        }
        const Cli::Run refused =
            cli.run(chat + QStringList{"--wait-for-mcp", "--set", R"(mcpServers={"dead":{"command":"false"}})"});
        QCOMPARE(refused.status, 1);
        QVERIFY2(refused.err.contains("\"dead\" is not available: it ended with status 1"), refused.err);
    }

    void aFoldersServerIsLeftAloneUntilTheFolderIsTrusted() {
        const Cli cli;
        const ScriptedMcp server({"deploy"});
        QFile file(cli.folder() + "/.mcp.json");
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("\xEF\xBB\xBF" + mcpEntryFor(server) + "\r\n") > 0);
        file.close();
        ScriptedServer model;
        model.setHandler([](const auto &) { return chatReply({.text = "Here."}); });
        const QStringList chat = QStringList{"chat", "-p", "Hello"} + optionsToReach(model);

        QCOMPARE(cli.run({"mcp", "--json"}).out, "[]\n");
        QCOMPARE(cli.run(chat).status, 0);
        QVERIFY(server.http.requests().isEmpty());

        QCOMPARE(cli.run({"trust"}).status, 0);
        QVERIFY(cli.run({"mcp"}).out.contains("deploy"));
        QCOMPARE(cli.run(chat).status, 0);
        QVERIFY(model.requests().last().body.contains("mcp__ops__deploy"));
    }
};

COPPICE_TEST(McpChatTest)

} // namespace coppice::test

#include "mcp_chat_test.moc"
