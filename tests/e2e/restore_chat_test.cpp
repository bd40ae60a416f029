#include "support/cli.h"
#include "support/scripted_server.h"
#include "support/test_registry.h"

#include <QJsonArray>
#include <QTest>

namespace coppice::test {

class RestoreChatTest : public QObject {
    Q_OBJECT

    // A session whose one turn made two files, of which the user has edited one since.
    struct Worked {
        Worked() {
            server.enqueue(chatReply({.calls = {{"1", "bash", R"({"command":"echo agent | tee made > edited"})"}}}));
            server.enqueue(chatReply({.text = "Done."}));
            CliChat chat(cli, {"--base-url", server.baseUrl(), "--model", "scripted", "--approve", "all"});
            chat.prompt("Make two files");
            session = chat.session();
            chat.finish();
            QFile edited(cli.folder() + "/edited");
            if (edited.open(QIODevice::Append))
                edited.write("hand\n");
        }
        QStringList files() const { return QDir(cli.folder()).entryList(QDir::Files | QDir::Hidden); }
        QByteArray type(const QByteArray &lines) const { return cli.run({"chat", "--session", session}, lines).err; }

        ScriptedServer server;
        Cli cli;
        QString session;
    };

private slots:
    void theTerminalOffersPreviewsRestoresAndUndoes() {
        const Worked worked;
        const auto leaf = [&] { return worked.cli.run({"tree", worked.session, "--json"}).json()["leaf"].toString(); };
        const QString end = leaf();

        const QByteArray said = worked.type("/goto 1\n/preview\n/restore\n");
        for (const char *words :
             {"remove made", "leave edited, which conflicts", "-agent\n", "Restored 1 file, and left 1"})
            QVERIFY2(said.contains(words), said);
        QCOMPARE(worked.files(), QStringList{"edited"});

        QVERIFY(worked.type("/unrestore\n").contains("Undid"));
        QCOMPARE(worked.files(), (QStringList{"edited", "made"}));
        QCOMPARE(leaf(), end);
        QVERIFY(worked.type("/unrestore\n").contains("no restore to undo"));
    }

    void aScriptOverwritesAConflictThatItHasSeen() {
        const Worked worked;
        CliChat chat(worked.cli, {"--session", worked.session});
        chat.send({{"type", "goto"}, {"entry", "1"}});
        chat.send({{"type", "preview_restore"}});
        QCOMPARE(chat.await("restore_preview").value("files")[0].toObject(),
                 (QJsonObject{{"path", "edited"}, {"action", "remove"}, {"merged", false}, {"conflict", true}}));
        chat.send({{"type", "restore"}, {"overwrite", true}});
        QCOMPARE(chat.await("restored").value("files").toInt(), 2);
        QCOMPARE(worked.files(), QStringList());
    }
};

COPPICE_TEST(RestoreChatTest)

} // namespace coppice::test

#include "restore_chat_test.moc"
