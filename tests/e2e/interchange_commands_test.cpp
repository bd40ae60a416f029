#include "../interchange/log_fixture.h"
#include "support/cli.h"
#include "support/test_registry.h"

#include <QJsonArray>

namespace coppice::test {

class InterchangeCommandsTest : public QObject {
    Q_OBJECT

    static Lines oneTurn() {
        ClaudeLines c;
        return {c.user("u", "", "question"), c.reply("a", "u", "m", c.text("answer"))};
    }

private slots:
    void withNoPathImportLooksInTheUsualFolders() {
        const LogFixture f;
        Cli cli;
        QCOMPARE(cli.run({u"import"_s}).status, 2);
        f.write(u"projects/app/s1.jsonl"_s, oneTurn());
        cli.setVariable(u"CLAUDE_CONFIG_DIR"_s, f.logs.path());
        QCOMPARE(cli.run({u"import"_s}).out, "Imported 1 new session, with 3 entries and 1 request.\n");
        QCOMPARE(cli.run({u"import"_s}).out, "No new sessions in 1 file.\n");
    }

    void whatIsNoLogFailsAndSaysWhy() {
        const LogFixture f;
        const Cli cli;
        const QString notes = f.writeBytes(u"notes.txt"_s, "hello");
        for (const QStringList &command : {QStringList{u"import"_s}, QStringList{u"report"_s, u"--logs"_s}}) {
            for (const auto &[path, reason] : {std::pair{notes, "not a UTF-8 log"},
                                               {f.logs.path(), "There is no log"},
                                               {notes + u'x', "There is no file"}}) {
                const Cli::Run run = cli.run(command + QStringList{path});
                QCOMPARE(run.status, 1);
                QVERIFY2(run.err.contains(reason), run.err);
            }
        }
    }

    void aSessionMovesToAnotherHomeByExportOrByBackup() {
        const LogFixture f;
        const Cli from;
        const Cli byExport;
        const Cli byBackup;
        from.run({u"import"_s, f.write(u"s1.jsonl"_s, oneTurn())});
        const QByteArray tree = from.run({u"tree"_s, u"1"_s, u"--json"_s}).out;
        QVERIFY(tree.contains("answer"));

        byExport.run({u"import"_s, f.writeBytes(u"exported"_s, from.run({u"export"_s, u"1"_s}).out)});
        QCOMPARE(byExport.run({u"tree"_s, u"1"_s, u"--json"_s}).out, tree);
        QCOMPARE(from.run({u"backup"_s, byBackup.home() + u"/coppice.db"_s}).status, 0);
        QCOMPARE(byBackup.run({u"tree"_s, u"1"_s, u"--json"_s}).out, tree);

        QCOMPARE(from.run({u"export"_s, u"1"_s, u"--format"_s, u"doc"_s}).status, 2);
        QCOMPARE(from.run({u"export"_s, u"2"_s}).status, 1);
    }
};

COPPICE_TEST(InterchangeCommandsTest)

} // namespace coppice::test

#include "interchange_commands_test.moc"
