#include "checkpoints/purge.h"
#include "project.h"
#include "support/test_registry.h"

namespace coppice::test {

class CoverageTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsIgnoredIsWhatGitIgnores_data() {
        QTest::addColumn<QByteArray>("rules");
        for (const char *rules :
             {"*.o\n!keep.o", "/a.o\nsrc/a.c", "build/\n!build/a.c", "a.c/\nsrc", "**/deep/a.c", "src/**\n!src/a.c",
              "src/**/a.o", "*\n!*/\n!*.c", "[ab].?\n", "\\#x\n#a.c\nsp\\ \nkeep.o  ", "src/*/", "**/src/**/deep/**",
              "\xEF\xBB\xBF*.o\r\n\r\nbuild/\r\n", "é*", "/\n!\n//"})
            QTest::newRow(QByteArray(rules).toPercentEncoding("*/")) << QByteArray(rules);
    }
    void whatIsIgnoredIsWhatGitIgnores() {
        QFETCH(QByteArray, rules);
        Project project("git init -q; echo b.c > .git/info/exclude");
        QVERIFY(writeFileIn(project.folder.toUtf8(), ".gitignore", {rules, 0100644}));
        const EntryId step = project.step("for d in . src src/deep src/x/deep build own; do mkdir -p $d; for f in "
                                          "a.c b.c a.o keep.o '#x' 'sp ' été; do touch \"$d/$f\"; done; done; "
                                          "printf '!a.o\\n/a.c' > own/.gitignore");
        QCOMPARE(project.changed(project.start, step),
                 project.byHand("git ls-files -oz --exclude-standard | grep -zvx .gitignore | LC_ALL=C sort -z")
                     .replace('\0', ' ')
                     .chopped(1));
    }

    void aFolderWithinARepositoryFollowsTheRulesAboveIt() {
        Project project("git init -q ..; printf '/project/out\\n*.o' > ../.gitignore");
        QCOMPARE(project.changed(project.start, project.step("touch out a.o a.c")), "a.c");
    }

    void aChangeOfRulesNeitherCreatesNorRemovesFiles() {
        Project project("mkdir -p out/x; touch .env out/x/y src; printf '.env\\nout' > .gitignore");
        const QByteArray before = project.state();
        QCOMPARE(project.changed(project.start, project.step("echo src > .gitignore")), ".gitignore");
        project.restore(project.start);
        QCOMPARE(project.state(), before);
    }

    void aFileThatIsNamedCountsEvenIfIgnored() {
        Project project("echo .env > .gitignore; echo old > .env");
        const auto before = project.files->noteFile(".env").value();
        project.byHand("echo new > .env");
        QVERIFY(project.files->record(before, project.journal->append(ToolResult()).value()->id));
        project.restore(project.start);
        QCOMPARE(project.byHand("cat .env"), "old\n");
    }

    void aDiffTellsOfEveryChange_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QByteArray>("told");
        QTest::newRow("accents, mark and CRLF")
            << R"(printf '\357\273\277one\r\ncaf\303\251\r\n' > a)" << QByteArray(" one\n+café\n");
        QTest::newRow("Latin-1") << R"(printf 'caf\351\n' >> a)" << QByteArray("+café\n");
        QTest::newRow("line ends") << R"(printf 'one\r\n' > a)" << QByteArray("Only the line ends");
        QTest::newRow("permissions") << "chmod 755 a" << QByteArray("644 become 755");
        QTest::newRow("empty") << "touch b" << QByteArray("An empty file");
        QTest::newRow("binary") << R"(printf 'a\0b' > a)" << QByteArray("+[binary, 3 bytes");
    }
    void aDiffTellsOfEveryChange() {
        QFETCH(QString, script);
        QFETCH(QByteArray, told);
        Project project("echo one > a; chmod 644 a");
        const EntryId step = project.step(script);
        const Utf8 diff =
            *project.files->diffOf(project.files->changes(project.journal->tree(), project.start, step)->at(0));
        QVERIFY2(diff.contains(told), diff);
    }

    void largeFilesAndPipesAreLeftAlone() {
        Project project("seq 100 > shrinks; echo 1 > grows", {.fileBytes = 50});
        const EntryId step = project.step("mkfifo pipe; echo 1 > shrinks; seq 100 > grows; touch small");
        QCOMPARE(project.changed(project.start, step), "small");
    }

    void aFolderThatIsRemovedOrTooDeepIsSurvived() {
        Project project("mkdir a; touch a/f");
        const EntryId step =
            project.step("touch b; for i in {1..25}; do d=$(printf %0200d $i); mkdir $d; cd $d; done; touch deep");
        QCOMPARE(project.changed(project.start, step), "b");
        QDir().rename(project.folder, project.root.filePath("moved"));
        QVERIFY(project.files->noteFolder().error().message.contains("Cannot read"));
        QDir().rename(project.root.filePath("moved"), project.folder);
    }

    void aFolderBeyondTheLimitsIsRefused() {
        QVERIFY(Project("touch 1 2 3", {.files = 3}).files->noteFolder());
        QVERIFY(Project("touch 1 2 3 4", {.files = 3}).files->noteFolder().error().message.contains("3 files"));
    }

    void aChangeShowsAlsoWhenTheFileWasAtRestBefore() {
        Project project("echo 1 > a; cp -p a ../a; sleep 0.05");
        project.step("true");
        QCOMPARE(project.changed(project.start, project.step("echo 2 > a; touch -r ../a a; sleep 0.05")), "a");
    }

    void aPurgeWaitsForAnotherSessionsStepAndThenLeavesNothing() {
        Project project("echo 0 > a");
        const SessionId doomed = project.journal->session();
        project.step("echo secret-words > secret-name");
        project.enter(project.store.sessions().create(project.folder).value());
        const EntryId start = project.journal->append(Setup()).value()->id;
        QVERIFY(project.store.trash().purge(project.store.trash().deleteSession(doomed)->time));
        {
            const auto before = project.files->noteFolder().value();
            QCOMPARE(purgeCheckpoints(project.home, project.store).error().code, ErrorCode::Locked);
            project.byHand("echo 1 > a");
            QVERIFY(project.files->record(before, project.journal->append(ToolResult()).value()->id));
        }
        QVERIFY(purgeCheckpoints(project.home, project.store));
        QVERIFY(!project.byHand("cat ../coppice/checkpoints/*").contains("secret"));
        project.restore(start);
        QCOMPARE(project.byHand("cat a"), "0\n");
    }

    void aPurgeLeavesNothingOfABranchAndThenOfTheSession() {
        Project project("echo 0 > a");
        const auto stored = [&] { return project.byHand("cat ../coppice/checkpoints/* 2>/dev/null"); };
        const auto purge = [&](qint64 time) {
            return project.store.trash().purge(time) && purgeCheckpoints(project.home, project.store);
        };
        const SessionId session = project.journal->session();
        const EntryId doomed = project.step("echo secret-words > a");
        project.restore(project.start);
        const EntryId kept = project.step("echo other > a");

        const Deletion deletion = project.store.trash().deleteBranch(session, doomed).value();
        QVERIFY(purge(deletion.time - 1) && stored().contains("secret-words"));
        QVERIFY(purge(deletion.time) && !stored().contains("secret-words"));
        project.enter(project.store.sessions().fork(session, kept).value());
        QVERIFY(purge(project.store.trash().deleteSession(session)->time));
        project.restore(project.start);
        QCOMPARE(project.byHand("cat a"), "0\n");

        QVERIFY(purge(project.store.trash().deleteSession(project.journal->session())->time));
        QCOMPARE(stored(), "");
    }
};

COPPICE_TEST(CoverageTest)

} // namespace coppice::test

#include "coverage_test.moc"
