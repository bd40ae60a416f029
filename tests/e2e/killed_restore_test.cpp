#include "support/cli.h"
#include "support/scripted_server.h"
#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QRandomGenerator>
#include <QTest>
#include <QThread>

#include <SQLiteCpp/Database.h>

namespace coppice::test {

// Kills coppice-cli at seeded moments while it restores files. COPPICE_TEST_KILLS sets how often.
class KilledRestoreTest : public QObject {
    Q_OBJECT

    using Files = QMap<QString, QByteArray>;

    // A session whose one command changed, removed and made files, of which the user has edited one since.
    struct Worked {
        Worked() {
            QProcess::execute("bash", {"-c", "cd $0; for f in {1..30}; do seq 9 > $f; done", cli.folder()});
            server.setHandler([](const ReceivedRequest &request) {
                const QByteArray change = R"({"command":"sed -i s/1/agent/ *; rm 1?; mkdir d; touch d/{1..5}"})";
                return chatReply(request.body.contains("tool_call_id") || !request.body.contains("Change them")
                                     ? Answer{.text = "Done."}
                                     : Answer{.calls = {{"1", "bash", change}}});
            });
            CliChat chat(cli, {"--base-url", server.baseUrl(), "--approve", "all"});
            chat.prompt("Change them");
            session = chat.session();
            ends = QStringList{"1", chat.events("entry").last().value("id").toString()};
            QProcess::execute("sed", {"-i", "s/9/hand/", cli.folder() + "/2"});
            for (const QString &end : std::as_const(ends)) {
                orderRestore(chat, end);
                chat.await("restored");
                filesAt[end] = files();
            }
            chat.finish();
        }

        Files files() const {
            Files found;
            for (QDirIterator below(cli.folder(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
                 below.hasNext();)
                if (QFile file(below.next()); file.open(QIODevice::ReadOnly))
                    found[file.fileName()] = "file:" + file.readAll();
            return found;
        }

        ScriptedServer server;
        Cli cli;
        QString session;
        QStringList ends; // before the command, and after it
        QMap<QString, Files> filesAt;
    };

    static void orderRestore(CliChat &chat, const QString &entry) {
        chat.send({{"type", "goto"}, {"entry", entry}});
        chat.send({{"type", "restore"}});
    }

    static void killWhileRestoring(CliChat &chat, const Worked &worked, const QString &from, QRandomGenerator &dice) {
        const QString other = worked.ends.at(1 - worked.ends.indexOf(from));
        for (int order = 0; order < 100; ++order) {
            orderRestore(chat, other);
            if (dice.bounded(2) == 0)
                chat.send({{"type", "unrestore"}});
            else
                orderRestore(chat, from);
        }
        chat.await("restored");
        QThread::usleep(dice.bounded(30'000));
        chat.kill();
    }

    static void verifyEachFileIsWhole(const Worked &worked) {
        const Files files = worked.files();
        const Files before = worked.filesAt.first();
        const Files after = worked.filesAt.last();
        for (const QString &path : before.keys() + after.keys())
            QVERIFY2(files.value(path) == before.value(path) || files.value(path) == after.value(path),
                     qPrintable(path));
    }

    static void verifyStores(const Worked &worked) {
        must(must(Store::open(worked.cli.home() + "/coppice.db")).check());
        const QFileInfoList copies = QDir(worked.cli.home() + "/checkpoints").entryInfoList({"*.db"});
        QCOMPARE(copies.size(), 1);
        SQLite::Database database(copies.first().filePath().toStdString());
        QCOMPARE(database.execAndGet("PRAGMA integrity_check").getString(), "ok");
    }

private slots:
    void noFileIsTornAndTheSessionGoesOnToEitherEnd() {
        constexpr int killsAHome = 12;
        const int kills = std::max(killsAHome, qEnvironmentVariableIntValue("COPPICE_TEST_KILLS"));
        QRandomGenerator dice(9);
        int killed = 0;
        int halfway = 0;
        while (killed < kills || halfway == 0) {
            const Worked worked;
            QVERIFY(worked.filesAt.first().value(worked.cli.folder() + "/2").startsWith("file:1\n"));
            QVERIFY(worked.filesAt.first().value(worked.cli.folder() + "/2").endsWith("hand\n"));
            QVERIFY(worked.filesAt.last().value(worked.cli.folder() + "/2").startsWith("file:agent\n"));
            qsizetype acknowledged = worked.ends.last().toInt();
            for (int round = 0;; ++round, ++killed) {
                CliChat chat(worked.cli, {"--session", worked.session});
                const QString end = worked.ends.at(dice.bounded(2));
                orderRestore(chat, end);
                QVERIFY2(!chat.await("restored").isEmpty() && !chat.await("settled").isEmpty(), chat.transcript());
                QCOMPARE(worked.files(), worked.filesAt[end]);
                QVERIFY2(!chat.prompt("Still there?").isEmpty() && chat.events("error").isEmpty(), chat.transcript());
                verifyStores(worked);
                const QJsonArray stored =
                    worked.cli.run({"tree", worked.session, "--json"}).json()["entries"].toArray();
                acknowledged += chat.events("entry").size();
                QCOMPARE(stored.size(), acknowledged);
                if (round == killsAHome)
                    break;

                killWhileRestoring(chat, worked, end, dice);
                QVERIFY2(chat.events("error").isEmpty(), chat.transcript());
                verifyEachFileIsWhole(worked);
                halfway += worked.filesAt.key(worked.files()).isEmpty() ? 1 : 0;
            }
        }
        qInfo("%d of %d kills left a restore half done", halfway, killed);
    }
};

COPPICE_TEST(KilledRestoreTest)

} // namespace coppice::test

#include "killed_restore_test.moc"
