#include "support/cli.h"
#include "support/scripted_server.h"
#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QElapsedTimer>
#include <QFile>
#include <QJsonArray>
#include <QRandomGenerator>
#include <QTest>
#include <QThread>

namespace coppice {

// Kills coppice-cli at seeded moments. COPPICE_TEST_KILLS sets how often in each test.
class KillsTest : public QObject {
    Q_OBJECT

    static constexpr int killsAHome = 12; // checking a store takes longer as it grows

    static int kills() { return std::max(killsAHome, qEnvironmentVariableIntValue("COPPICE_TEST_KILLS")); }
    static void verifyIntegrity(const test::Cli &cli) {
        test::must(test::must(Store::open(cli.home() + u"/coppice.db"_s)).check());
    }

    static Utf8 someWords(QRandomGenerator &dice, int count) {
        Utf8 text;
        while (count-- > 0)
            text += "word" + QByteArray::number(dice.bounded(100)) + ' ';
        return text;
    }

    // Like a real server, it refuses a call that has no result.
    static test::ScriptedReply improvise(const test::ReceivedRequest &request) {
        QRandomGenerator dice(request.number);
        const QString last = request.json()[u"messages"].toArray().last()[u"content"].toString();
        test::Answer answer{.text = someWords(dice, 30), .promptTokens = request.body.size() / 3, .pieceSize = 100};
        if (request.body.count("tool_call_id") != request.body.count("\"id\":\"call_"))
            return test::ScriptedReply::error(400, u"A tool call is parted from its result."_s);
        if (last.contains(u"summary alone"))
            answer.text = "## Goal\nTalk.\n## Constraints\nNone.\n## Progress\nSome.\n## Key Decisions\nFew.\n"
                          "## Next Steps\nGo on.\n## Critical Context\n" +
                          someWords(dice, 40);
        else if (last.startsWith(u"Work"))
            answer.calls += {u"call_%1"_s.arg(request.number), u"write"_s,
                             "{\"path\":\"notes.txt\",\"content\":\"" + someWords(dice, 20) + "\"}"};
        return test::chatReply(answer);
    }

    static void keepBusy(test::CliChat &chat, QRandomGenerator &dice) {
        for (int order = 0; order < 30; ++order)
            chat.send({{u"type"_s, dice.bounded(5) == 0 ? u"compact"_s : u"prompt"_s},
                       {u"text"_s, (dice.bounded(2) == 0 ? u"Work: "_s : u"Read: "_s) +
                                       QString::fromUtf8(someWords(dice, dice.bounded(300)))}});
    }

    static void writeLogs(const QString &folder, int files, int turns) {
        QRandomGenerator dice(1);
        for (int number = 0; number < files; ++number) {
            QFile file(u"%1/%2.jsonl"_s.arg(folder).arg(number));
            QVERIFY(file.open(QIODevice::WriteOnly));
            const auto write = [&](const QJsonObject &line) {
                file.write(QJsonDocument(line).toJson(QJsonDocument::Compact) + '\n');
            };
            const auto idOf = [&](int line) { return line < 0 ? QJsonValue() : u"e%1-%2"_s.arg(number).arg(line); };
            write({{"type", "session"}, {"version", 3}, {"id", QString::number(number)}, {"cwd", "/src"}});
            for (int line = 0; line < 2 * turns; ++line) {
                QByteArray words = someWords(dice, 60);
                for (int word = 0; number == 0 && word < 6000; ++word) // this file takes more than one transaction
                    words += ' ' + QByteArray::number(dice.generate(), 16);
                const QJsonObject text{{"type", "text"}, {"text", QString::fromUtf8(words)}};
                const QJsonObject message{{"role", line % 2 == 0 ? "user" : "assistant"},
                                          {"content", QJsonArray{text}},
                                          {"model", "m"},
                                          {"usage", QJsonObject{{"input", 100}, {"output", 10}}}};
                const QDateTime time = QDateTime::fromSecsSinceEpoch(1770000000 + number * 10000 + line, Qt::UTC);
                write({{"type", "message"},
                       {"id", idOf(line)},
                       {"parentId", idOf(line - 1)},
                       {"timestamp", time.toString(Qt::ISODate)},
                       {"message", message}});
            }
        }
    }

    static QList<qint64> sizesOfSessions(const test::Cli &cli) {
        const Store store = test::must(Store::open(cli.home() + u"/coppice.db"_s));
        QList<qint64> sizes;
        for (const SessionInfo &session : test::must(store.sessions().list()))
            sizes << test::must(store.entries().tree(session.id)).pathTo(session.leaf).size() << session.lastEntry
                  << test::must(store.ledger().totals(session.id)).output;
        return sizes;
    }

private slots:
    void aChatKeepsEveryAcknowledgedEntryAndGoesOn() {
        QRandomGenerator dice(9);
        int rewrites = 0;
        for (int done = 0; done < kills(); done += killsAHome) {
            test::ScriptedServer server(8192);
            server.setHandler(improvise);
            const test::Cli cli;
            QStringList arguments{u"--base-url"_s, server.baseUrl(), u"--approve"_s, u"all"_s};
            QList<QJsonObject> acknowledged;
            for (int round = 0; round < killsAHome; ++round) {
                test::CliChat chat(cli, arguments);
                QVERIFY2(!chat.prompt(u"Still there?"_s).isEmpty() && chat.events(u"error"_s).isEmpty(),
                         chat.transcript());
                if (round == 0)
                    arguments << u"--session"_s << chat.session();
                keepBusy(chat, dice);
                chat.await([left = dice.bounded(120)](const QJsonObject &) mutable { return left-- == 0; });
                QThread::usleep(dice.bounded(3000));
                chat.kill();
                acknowledged += chat.events(u"entry"_s);

                // The program is the first to open what the kill left.
                const test::Cli::Run tree = cli.run({u"tree"_s, chat.session(), u"--json"_s});
                QVERIFY2(tree.status == 0, tree.err);
                const QJsonArray stored = tree.json()[u"entries"].toArray();
                for (const QJsonObject &entry : std::as_const(acknowledged))
                    for (const QStringView field : {u"id", u"parent", u"kind"})
                        QCOMPARE(stored.at(entry[u"id"].toString().toInt() - 1)[field], entry[field]);
                for (qsizetype at = 1; at < stored.size(); ++at)
                    QCOMPARE(stored[at][u"parent"], stored[at - 1][u"id"]);
                verifyIntegrity(cli);
            }
            for (const QJsonObject &entry : std::as_const(acknowledged))
                rewrites += entry[u"kind"] == u"rewrite"_s ? 1 : 0;
        }
        QVERIFY(rewrites > 0);
    }

    void anImportIsFinishedByTheNextAsIfNothingHadHappened() {
        constexpr int files = 8;
        constexpr int turns = 25;
        const test::Cli undisturbed;
        writeLogs(undisturbed.folder(), files, turns);
        const QStringList import{u"import"_s, undisturbed.folder()};
        QElapsedTimer clock;
        clock.start();
        QCOMPARE(undisturbed.run(import).status, 0);
        const qint64 microseconds = clock.nsecsElapsed() / 1000;
        const QList<qint64> expected = sizesOfSessions(undisturbed);
        QCOMPARE(expected.count(turns * 10), files);

        QRandomGenerator dice(9);
        for (int killed = 0; killed < kills();) {
            const test::Cli cli;
            QProcess process;
            cli.start(process, import);
            QVERIFY(process.waitForStarted());
            QThread::usleep(dice.bounded(microseconds));
            process.kill();
            process.waitForFinished();
            killed += process.exitStatus() == QProcess::CrashExit ? 1 : 0;

            const test::Cli::Run again = cli.run(import);
            QVERIFY2(again.status == 0, again.err);
            QCOMPARE(sizesOfSessions(cli), expected);
            verifyIntegrity(cli);
        }
    }
};

COPPICE_TEST(KillsTest)

} // namespace coppice

#include "kills_test.moc"
