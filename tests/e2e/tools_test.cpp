#include "pseudo_terminal.h"
#include "support/cli.h"
#include "support/scripted_server.h"
#include "support/test_registry.h"
#include "tools/files/file_io.h"

#include <QJsonArray>
#include <QTest>

namespace coppice::test {

class ToolsTest : public QObject {
    Q_OBJECT

    struct Desk {
        Cli cli;
        ScriptedServer server{100'000};

        QStringList options() const { return {"--base-url", server.baseUrl(), "--model", "scripted"}; }
        void put(const QString &name, const QByteArray &bytes) const {
            QVERIFY(writeWholeFile(cli.folder() + u'/' + name, bytes));
        }
        bool has(const QString &name) const { return QFile::exists(cli.folder() + u'/' + name); }
        void willCall(const QString &tool, const Utf8 &arguments) {
            server.enqueue(chatReply({.calls = {{"call", tool, arguments}}}));
        }
        void willEnd() { server.enqueue(chatReply({.text = "Done."})); }
        QByteArray lastBody() const { return server.requests().last().body; }
    };

private slots:
    void theDefaultPromptAndToolsStayUnder1200Tokens() {
        Desk desk;
        desk.willEnd();
        QCOMPARE(desk.cli.run(QStringList{"chat", "-p", "hi"} + desk.options()).status, 0);
        QCOMPARE(desk.server.requests().last().json()["tools"].toArray().size(), 5);
        // The whole request, at a rate that tokenisers beat on English and JSON.
        constexpr qsizetype bytesAToken = 3;
        QCOMPARE_LT(desk.lastBody().size() / bytesAToken, 1200);
    }

    void aModelThatCannotCallToolsStillChats() {
        Desk desk;
        desk.willEnd();
        const Cli::Run run = desk.cli.run(
            QStringList{"chat", "-p", "hi", "--set", R"(models={"scripted":{"callsTools":false}})"} + desk.options());
        QCOMPARE(run.out, "Done.\n");
        QVERIFY(!desk.server.requests().last().json().contains("tools"));
        QVERIFY(!desk.lastBody().contains("Read files"));
    }

    void aServerThatRefusesToolsStillChats_data() {
        QTest::addColumn<QString>("refusal");
        QTest::newRow("Ollama") << "gemma3:1b does not support tools";
        QTest::newRow("vLLM") << "auto tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set";
        QTest::newRow("OpenRouter") << "No endpoints found that support tool use.";
    }
    void aServerThatRefusesToolsStillChats() {
        QFETCH(QString, refusal);
        Desk desk;
        desk.server.enqueue(ScriptedReply::error(refusal.startsWith("No") ? 404 : 400, refusal));
        desk.willEnd();
        const Cli::Run run = desk.cli.run(QStringList{"chat", "-p", "hi"} + desk.options());
        QVERIFY2(run.out == "Done.\n" && run.err.contains("without tools"), run.err);
        QVERIFY(!desk.server.requests().last().json().contains("tools"));
    }

    void aProgramAllowsForGoodOrRefusesWithAReason() {
        Desk desk;
        desk.willCall("write", R"({"path":"a","content":"one\n"})");
        desk.willCall("write", R"({"path":"b","content":"two\n"})");
        desk.willCall("bash", R"({"command":"rm a"})");
        desk.willEnd();
        CliChat chat(desk.cli, desk.options());
        chat.send({{"type", "prompt"}, {"text", "go"}});
        const QJsonObject first = chat.await("approval");
        QVERIFY2(first["diff"].toString().contains("+one"), chat.transcript());
        QCOMPARE(first["always"], "changing files in the folder");
        chat.send({{"type", "approve"}, {"id", first["id"]}, {"allow", true}, {"always", true}});
        const QJsonObject second = chat.await("approval");
        QCOMPARE(second["tool"], "bash");
        chat.send({{"type", "approve"}, {"id", second["id"]}, {"allow", false}, {"reason", "It is needed"}});
        QVERIFY(!chat.await("settled").isEmpty());
        QVERIFY(desk.has("a") && desk.has("b"));
        QVERIFY(desk.lastBody().contains("It is needed"));
    }

    void theTerminalShowsTheCommandAndTakesAlways() {
        Desk desk;
        desk.willCall("bash", R"({"command":"touch a"})");
        desk.willCall("bash", R"({"command":"touch a"})");
        desk.willCall("bash", R"({"command":"touch a && touch b"})");
        desk.willEnd();
        const PseudoTerminal terminal;
        QProcess chat;
        chat.setStandardInputFile(terminal.path());
        desk.cli.start(chat, QStringList{"chat", "-p", "go"} + desk.options());
        QCOMPARE(terminal.type("a\n\x04"), 3);
        QTRY_COMPARE_WITH_TIMEOUT(chat.state(), QProcess::NotRunning, 60'000);
        const QByteArray asked = chat.readAllStandardError();
        QVERIFY2(asked.contains("? Run a command\ntouch a\n") && asked.contains("a: always allow"), asked);
        QCOMPARE(asked.count("Allow?"), 2);
        QVERIFY(desk.has("a") && !desk.has("b"));
    }

    void aFoldersSettingsCountFromTrustUntilItIsRevoked() {
        Desk desk;
        desk.put(".coppice/settings.json", R"({"approve": "edits"})");
        const auto writes = [&](const QString &name) {
            desk.willCall("write", QString(R"({"content":"x","path":"%1"})").arg(name).toUtf8());
            desk.willEnd();
            const Cli::Run run = desk.cli.run(QStringList{"chat", "-p", "go"} + desk.options());
            return std::pair(desk.has(name), run.err.contains("own settings are ignored"));
        };
        QCOMPARE(writes("a"), std::pair(false, true));
        QVERIFY(desk.cli.run({"trust"}).out.contains("\"approve\": \"edits\""));
        QCOMPARE(writes("b"), std::pair(true, false));
        QCOMPARE(desk.cli.run({"trust", "--revoke"}).status, 0);
        QCOMPARE(writes("c"), std::pair(false, true));
    }

    void aChangedInstructionIsAppendedOnceAndRewritesNothing() {
        Desk desk;
        desk.server.setHandler([](const ReceivedRequest &) { return chatReply({.text = "Done."}); });
        desk.put("AGENTS.md", "Use tabs.");
        CliChat chat(desk.cli, desk.options());
        chat.prompt("one");
        desk.put("AGENTS.md", "Use spaces.");
        desk.put(".agents/skills/ship/SKILL.md", "---\ndescription: Ship it\n---\n");
        chat.prompt("two");
        chat.prompt("three");
        for (const char *text : {"Use tabs.", "Use spaces.", "Ship it", "Today is"})
            QCOMPARE(desk.lastBody().count(text), 1);
        QFile::remove(desk.cli.folder() + "/AGENTS.md");
        chat.prompt("four");
        QVERIFY(desk.lastBody().contains("No longer in force"));

        QVariantList earlier;
        for (const ReceivedRequest &request : desk.server.requests()) {
            const QVariantList messages = request.json()["messages"].toArray().toVariantList();
            QCOMPARE(messages.mid(0, earlier.size()), earlier);
            earlier = messages;
        }
    }

    void warningsOfTheToolsReachTheUser() {
        Desk desk;
        desk.put("AGENTS.md", QByteArray("line\n").repeated(10'000));
        desk.willCall("bash", R"({"command":"true"})");
        desk.willEnd();
        CliChat chat(desk.cli,
                     desk.options() + QStringList{"--approve", "all", "--set", "tools.bubblewrap=/bin/false"});
        chat.prompt("go");
        QCOMPARE(chat.events("warning").size(), 2);
        QVERIFY(chat.transcript().contains("AGENTS.md was cut") && chat.transcript().contains("no sandbox"));
    }
};

COPPICE_TEST(ToolsTest)

} // namespace coppice::test

#include "tools_test.moc"
