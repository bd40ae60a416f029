#include "pseudo_terminal.h"
#include "support/cli.h"
#include "support/scripted_server.h"
#include "support/test_registry.h"

#include <QFile>
#include <QJsonArray>
#include <QRegularExpression>
#include <QTest>

namespace coppice::test {

class ChatTest : public QObject {
    Q_OBJECT

    static QStringList chatAt(const ScriptedServer &server, const QStringList &more = {}) {
        return QStringList{u"chat"_s, u"--base-url"_s, server.baseUrl()} + more;
    }
    static ScriptedReply writing() {
        return chatReply({.calls = {{u"call_1"_s, u"write"_s, R"({"path":"a.txt","content":"hazel"})"}}});
    }

private slots:
    void oneMessagePrintsOnlyTheAnswer() {
        ScriptedServer server;
        server.enqueue(chatReply({"Hazel and ash."}));
        const Cli::Run run = Cli().run(chatAt(server, {u"-p"_s, u"Name two trees."_s}));
        QCOMPARE(run.status, 0);
        QCOMPARE(run.out, "Hazel and ash.\n");
    }

    void aPipeGetsNothingOfAnAttemptThatWasCut() {
        ScriptedServer server;
        const ScriptedReply reply = chatReply({.text = "Hazel and ash.", .pieceSize = 5});
        server.enqueue(reply.cutAfter(3));
        server.enqueue(reply);
        const Cli::Run run = Cli().run(chatAt(server, {u"-p"_s, u"Name two trees."_s}));
        QCOMPARE(server.requests().size(), 2);
        QCOMPARE(run.out, "Hazel and ash.\n");
    }

    void aMistypedCommandIsNotSentButAPathIs() {
        ScriptedServer server;
        server.enqueue(chatReply({"Noted."}));
        const Cli::Run run = Cli().run(chatAt(server), "/compcat\n/tmp is full\n");
        QVERIFY2(run.err.contains("/compact [instructions]"), run.err);
        QCOMPARE(server.requests().size(), 1);
        QVERIFY(server.requests().first().body.contains("/tmp is full"));
    }

    void aCommandWithAWrongArgumentShowsItsUsageAndDoesNothing() {
        ScriptedServer server;
        const Cli::Run run = Cli().run(chatAt(server), "/restore overwirte\n/goto end\n/pin 99\n/leave-out 99\n");
        for (const char *told : {"Usage: /restore [overwrite]", "Usage: /goto ENTRY", "no such message", "no entry 99"})
            QVERIFY2(run.err.contains(told), run.err);
        QVERIFY2(!run.err.contains("/retry"), run.err);
        QCOMPARE(server.requests().size(), 0);
    }

    void theTerminalPinsAMessageAndLeavesOneOut() {
        ScriptedServer server;
        server.setHandler([](const ReceivedRequest &) { return chatReply({"Noted."}); });
        const Cli cli;
        const Cli::Run first = cli.run(chatAt(server), "HAZEL\n/pin\nBRAMBLE\n/messages\n");
        const auto entryOf = [&](const QString &line) {
            return QRegularExpression(u"(\\d+) "_s + line).match(QString::fromUtf8(first.err)).captured(1).toUtf8();
        };
        const QByteArray hazel = entryOf(u"user, pinned: HAZEL"_s);
        const QByteArray bramble = entryOf(u"user: BRAMBLE"_s);
        QVERIFY2(!hazel.isEmpty() && !bramble.isEmpty(), first.err);

        const Cli::Run second = cli.run({u"chat"_s, u"--session"_s, u"1"_s},
                                        "/leave-out " + bramble + "\n/unpin " + hazel + "\nAnd now?\n");
        QVERIFY2(second.err.contains(bramble + " is left out") && second.err.contains("user: HAZEL"), second.err);
        const QByteArray sent = server.requests().last().body;
        QVERIFY(sent.contains("And now?") && sent.contains("HAZEL") && !sent.contains("BRAMBLE"));
    }

    void aSwitchStaysWithTheServerAndItsFormatThoughTheIdBeginsLikeAService() {
        ScriptedServer server;
        ScriptedServer ollama;
        server.serve("/v1/models", modelList({u"first"_s, u"ollama/second"_s}, 8192));
        server.enqueue(messagesReply({"Noted."}));
        Cli cli;
        cli.setVariable(u"OLLAMA_HOST"_s, ollama.origin());
        const Cli::Run run = cli.run(chatAt(server, {u"--model"_s, u"first"_s, u"--api"_s, u"anthropic-messages"_s}),
                                     "/model ollama/second\nHello\n");
        QVERIFY2(server.requests().size() == 1, run.err);
        QCOMPARE(server.requests().first().path, "/v1/messages");
        QCOMPARE(server.requests().first().json().value(u"model").toString(), u"ollama/second"_s);
        QVERIFY(ollama.lookUps().isEmpty());

        ollama.enqueue(ollamaReply({"Here."}));
        QCOMPARE(cli.run({u"chat"_s, u"--session"_s, u"1"_s}, "/model ollama/scripted\nHello\n").out, "Here.\n");
    }

    void aThinkingLevelAfterGotoKeepsTheModelOfThatPoint() {
        ScriptedServer server;
        server.serve("/v1/models", modelList({u"first"_s, u"second"_s}, 8192));
        server.enqueue(chatReply({"Noted."}));
        Cli().run(chatAt(server, {u"--model"_s, u"first"_s}), "/model second\n/goto 1\n/thinking low\nHello\n");
        QCOMPARE(server.requests().value(0).json().value(u"model").toString(), u"first"_s);
    }

    void aLineThatTheTerminalHasCutIsNotSent() {
        const PseudoTerminal terminal;
        ScriptedServer server;
        server.enqueue(chatReply({"Noted."}));
        const Cli cli;
        QProcess chat;
        chat.setStandardInputFile(terminal.path());
        cli.start(chat, chatAt(server));

        QByteArray said;
        QCOMPARE(terminal.type(QByteArray(5000, 'x') + '\n'), 5001);
        QTRY_VERIFY_WITH_TIMEOUT(said.append(chat.readAllStandardError()).contains("cuts a line"), 60'000);
        QCOMPARE(terminal.type("Hello\n\x04"), 7);
        QTRY_COMPARE_WITH_TIMEOUT(chat.state(), QProcess::NotRunning, 60'000);
        QCOMPARE(server.requests().size(), 1);
        QVERIFY(!server.requests().first().body.contains("xxx"));
        QCOMPARE(cli.run({u"sessions"_s, u"--json"_s}).json().array().size(), 1);
    }

    void leavingTheTerminalWithoutAMessageLeavesNoSession() {
        const PseudoTerminal terminal;
        ScriptedServer server;
        const Cli cli;
        QProcess chat;
        chat.setStandardInputFile(terminal.path());
        cli.start(chat, chatAt(server));
        QCOMPARE(terminal.type("/help\n\x04"), 7);
        QTRY_COMPARE_WITH_TIMEOUT(chat.state(), QProcess::NotRunning, 60'000);
        QVERIFY(chat.readAllStandardError().contains("Session 1"));
        QCOMPARE(cli.run({u"sessions"_s, u"--json"_s}).out.trimmed(), "[]");
    }

    void aStrayArgumentIsAWrongCall() {
        for (const char *verb : {"chat", "doctor", "models", "sessions"}) {
            const Cli::Run run = Cli().run({QString::fromLatin1(verb), u"hazel"_s});
            QVERIFY2(run.status == 2 && run.err.contains("options only, not \"hazel\""), run.err);
        }
    }

    void anErrorCannotSendCodesToTheTerminal() {
        ScriptedServer server;
        server.enqueue(ScriptedReply::error(400, u"no\x1b[2J thanks"_s));
        const Cli::Run run = Cli().run(chatAt(server, {u"-p"_s, u"Hello"_s}));
        QVERIFY2(run.err.contains("thanks") && !run.err.contains('\x1b'), run.err);
    }

    void aReplyCannotSendCodesToTheTerminal() {
        ScriptedServer server;
        server.enqueue(chatReply({"a\x1b]0;title\x07"
                                  "b\x1b[2Jc"}));
        const Cli::Run run = Cli().run(chatAt(server), "Hello\n");
        QVERIFY2(run.out.contains('c') && !run.out.contains('\x1b') && !run.out.contains('\x07'), run.out);
    }

    void aFailureIsNamedOnStandardError_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("named");
        QTest::newRow("refused") << QStringList{u"-p"_s, u"Hello"_s} << 1 << QByteArray("no thanks");
        QTest::newRow("no such session") << QStringList{u"--session"_s, u"77"_s} << 1 << QByteArray("77");
        QTest::newRow("no such option") << QStringList{u"--colour"_s} << 2 << QByteArray("colour");
        QTest::newRow("not a number") << QStringList{u"--context-window"_s, u"big"_s} << 2 << QByteArray("big");
    }
    void aFailureIsNamedOnStandardError() {
        QFETCH(QStringList, options);
        QFETCH(QByteArray, named);
        ScriptedServer server;
        server.enqueue(ScriptedReply::error(400, u"no thanks"_s));
        const Cli::Run run = Cli().run(chatAt(server, options));
        QTEST(run.status, "status");
        QVERIFY2(run.err.contains(named), run.err);
    }

    void aChangeWaitsForItsApproval() {
        ScriptedServer server;
        server.enqueue(writing());
        server.enqueue(chatReply({"Done."}));
        const Cli cli;
        CliChat chat(cli, {u"--base-url"_s, server.baseUrl()});
        chat.send({{u"type"_s, u"prompt"_s}, {u"text"_s, u"Write it."_s}});
        const QJsonObject approval = chat.await(u"approval"_s);
        QCOMPARE(approval[u"arguments"][u"path"].toString(), u"a.txt"_s);
        QVERIFY(!QFile::exists(cli.folder() + u"/a.txt"_s));
        chat.send({{u"type"_s, u"approve"_s}, {u"id"_s, approval[u"id"]}, {u"allow"_s, true}});
        QVERIFY(!chat.await(u"settled"_s).isEmpty());
        QVERIFY(QFile::exists(cli.folder() + u"/a.txt"_s));
        QCOMPARE(chat.finish(), 0);
    }

    void withNobodyThereAChangeIsRefused() {
        ScriptedServer server;
        server.enqueue(writing());
        server.enqueue(chatReply({"Very well."}));
        const Cli cli;
        QCOMPARE(cli.run(chatAt(server, {u"-p"_s, u"Write it."_s})).status, 0);
        QVERIFY(!QFile::exists(cli.folder() + u"/a.txt"_s));
    }

    void pipedTextJoinsTheMessageAndApprovesNothing() {
        ScriptedServer server;
        server.enqueue(writing());
        server.enqueue(chatReply({"Very well."}));
        const Cli cli;
        QCOMPARE(cli.run(chatAt(server, {u"-p"_s, u"Sort these."_s}), "a\ny\n").status, 0);
        QVERIFY(server.requests().last().body.contains(R"(Sort these.\n\na\ny)"));
        QVERIFY(!QFile::exists(cli.folder() + u"/a.txt"_s));
    }

    void pipedTextIsReadToItsEndHoweverSlowlyItComes() {
        ScriptedServer server;
        server.enqueue(chatReply({"Very well."}));
        const Cli cli;
        QProcess chat;
        cli.start(chat, chatAt(server, {u"-p"_s, u"Read."_s}));
        for (const char *piece : {"hazel", " and", " ash"}) {
            chat.write(piece);
            QTest::qWait(200);
        }
        chat.closeWriteChannel();
        QTRY_COMPARE_WITH_TIMEOUT(chat.state(), QProcess::NotRunning, 60'000);
        QVERIFY(server.requests().last().body.contains("hazel and ash"));
    }

    void aPipedLineThatComesDuringACallIsTheNextMessage() {
        ScriptedServer server;
        server.enqueue(writing());
        server.setHandler([](const ReceivedRequest &) { return chatReply({"Very well."}); });
        const Cli cli;
        QProcess chat;
        cli.start(chat, chatAt(server));
        chat.write("Write it.\n");
        QTRY_VERIFY_WITH_TIMEOUT(chat.bytesAvailable() > 0, 60'000);
        chat.write("yes\n");
        chat.closeWriteChannel();
        QTRY_COMPARE_WITH_TIMEOUT(chat.state(), QProcess::NotRunning, 60'000);
        QVERIFY(server.requests().last().body.contains("\"yes\""));
        QVERIFY(!QFile::exists(cli.folder() + u"/a.txt"_s));
    }

    void anEmptyMessageLeavesNoSession() {
        const ScriptedServer server;
        const Cli cli;
        QCOMPARE(cli.run(chatAt(server, {u"-p"_s, u" "_s})).status, 2);
        QCOMPARE(cli.run({u"sessions"_s, u"--json"_s}).out.trimmed(), "[]");
    }

    void outputThatCannotBeWrittenIsAFailure() {
        const Cli cli;
        QProcess report;
        report.setStandardOutputFile(u"/dev/full"_s);
        cli.start(report, {u"report"_s});
        QVERIFY(report.waitForFinished());
        QCOMPARE(report.exitCode(), 1);
        QVERIFY(report.readAllStandardError().contains("No space left"));
    }

    void aBadLineIsReportedAndTheNextIsObeyed() {
        ScriptedServer server;
        server.enqueue(chatReply({"Yes."}));
        const Cli::Run run = Cli().run(chatAt(server, {u"--json"_s}), "{oops\r\n\r\n"
                                                                      R"({"type":"prompt","text":"Well?"})");
        QCOMPARE(run.status, 0);
        QCOMPARE(run.out.count(R"("type":"error")"), 1);
        QVERIFY2(run.out.contains(R"("text":"Yes.")"), run.out);
    }

    void gotoMakesTheNextPromptABranch() {
        ScriptedServer server;
        server.setHandler([](const ReceivedRequest &) { return chatReply({"Noted."}); });
        const Cli cli;
        CliChat chat(cli, {u"--base-url"_s, server.baseUrl()});
        chat.prompt(u"TRUNK"_s);
        const QJsonValue fork = chat.events(u"entry"_s).last()[u"id"];
        chat.prompt(u"LEFT"_s);
        chat.send({{u"type"_s, u"goto"_s}, {u"entry"_s, fork}});
        chat.await(u"settled"_s);
        chat.prompt(u"RIGHT"_s);
        const QByteArray sent = server.requests().last().body;
        QVERIFY(sent.contains("TRUNK") && sent.contains("RIGHT") && !sent.contains("LEFT"));
        const QJsonArray entries = cli.run({u"tree"_s, chat.session(), u"--json"_s}).json()[u"entries"].toArray();
        QCOMPARE(std::count_if(entries.begin(), entries.end(),
                               [&](const QJsonValue &entry) { return entry[u"parent"] == fork; }),
                 2);
    }

    void anEndlessLineIsSkippedAndTheNextIsAnswered() {
        ScriptedServer server;
        server.enqueue(chatReply({"Hazel."}));
        const Cli::Run run = Cli().run(chatAt(server), QByteArray(100'200'000, 'x') + "\nName a tree.\n");
        QCOMPARE(run.err.count("Skipped a line of input of over 100 MB."), 1);
        QCOMPARE(run.out, "Hazel.\n");
        QVERIFY(!server.requests().last().body.contains("xxx"));
    }

    void ordersDoNotPileUpWithoutEnd() {
        ScriptedServer server;
        server.enqueue(chatReply({"Never sent."}).heldAt());
        const Cli cli;
        CliChat chat(cli, {u"--base-url"_s, server.baseUrl()});
        for (int order = 0; order < 20'002; ++order)
            chat.send({{u"type"_s, u"prompt"_s}, {u"text"_s, u"y"_s}});
        QVERIFY(chat.await(u"error"_s).value(u"message").toString().contains(u"20000 are waiting"));
    }
};

COPPICE_TEST(ChatTest)

} // namespace coppice::test

#include "chat_test.moc"
