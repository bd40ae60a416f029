#include "project.h"
#include "support/test_registry.h"

#include <QRandomGenerator>
#include <QThread>

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace coppice::test {

class RestoreTest : public QObject {
    Q_OBJECT

    using HandEdit = RestoredFile::HandEdit;

private slots:
    void everyKindOfChangeGoesBackAndForth_data() {
        QTest::addColumn<QString>("script");
        QTest::newRow("edit of the same size") << "echo b > a";
        QTest::newRow("edit that keeps the time") << "cp -p a ../t; echo b > a; touch -r ../t a";
        QTest::newRow("new, deep and empty") << "mkdir -p x/y; touch x/y/z";
        QTest::newRow("removal") << "rm -r a d";
        QTest::newRow("rename") << "mv d e";
        QTest::newRow("permissions") << "chmod 700 a";
        QTest::newRow("file to folder") << "rm a; mkdir a; echo x > a/x";
        QTest::newRow("folder to file") << "rm -r d; echo x > d";
        QTest::newRow("links") << "ln -sf d/f a; ln -s nowhere dangling";
        QTest::newRow("binary") << "printf 'a\\0\\377' > a";
        QTest::newRow("mark and CRLF") << "printf '\\357\\273\\277caf\\303\\251\\r\\n\\r\\n' > a";
        QTest::newRow("odd names") << "echo x > $'caf\\351\\n -*'; echo y > 'é ü'";
    }
    void everyKindOfChangeGoesBackAndForth() {
        QFETCH(QString, script);
        Project project("echo a > a; mkdir -p d/e; echo f > d/f; echo g > d/e/g");
        const QByteArray before = project.state();
        const EntryId step = project.step(script);
        const QByteArray after = project.state();
        QVERIFY(before != after);
        project.restore(project.start);
        QCOMPARE(project.state(), before);
        project.restore(step);
        QCOMPARE(project.state(), after);
    }

    void aRestoreKeepsHandEditsAndTimesAndOneActionUndoesIt() {
        Project project("for f in a b c d; do echo $f > $f; done; touch -d 2001-01-01 d");
        project.step("echo agent > a");
        const EntryId later = project.step("echo agent > b");
        project.byHand("echo hand > c");
        const QByteArray state = project.state();
        const QByteArray times = project.byHand("stat -c '%y %z' c d");

        QCOMPARE(project.preview(project.start).size(), 2);
        QCOMPARE(project.state(), state);
        project.restore(project.start);
        QCOMPARE(project.byHand("cat a b c"), "a\nb\nhand\n");

        project.enter(project.journal->session()); // as after a restart
        QCOMPARE(project.files->undo()->entry, later);
        QCOMPARE(project.state(), state);
        QCOMPARE(project.byHand("stat -c '%y %z' c d"), times);
        QVERIFY(!project.files->undo());
    }

    void handEditsBetweenAndAfterStepsAreMerged() {
        Project project("seq 9 > a");
        project.step("sed -i s/1/agent/ a");
        project.byHand("sed -i s/3/between/ a");
        const EntryId later = project.step("sed -i s/5/agent/ a");
        project.byHand("sed -i s/9/after/ a; chmod +x a");
        const QByteArray state = project.state();

        QCOMPARE(project.preview(project.start).at(0).handEdit, HandEdit::Kept);
        project.restore(project.start);
        QCOMPARE(project.byHand("test -x a; xargs < a"), "1 2 between 4 5 6 7 8 after\n");
        project.restore(later);
        QCOMPARE(project.state(), state);
    }

    void aConflictIsOverwrittenOnlyAsItWasPreviewed() {
        Project project;
        project.step("echo agent > new");
        project.byHand("echo hand >> new");
        const RestoredFile seen = project.preview(project.start).at(0);
        QCOMPARE(seen.handEdit, HandEdit::Conflict);
        project.byHand("echo more >> new");
        project.restore(project.start, {seen.change});
        QCOMPARE(project.byHand("cat new"), "agent\nhand\nmore\n");

        QVERIFY(project.files->undo());
        project.restore(project.start, {project.preview(project.start).at(0).change});
        QCOMPARE(project.byHand("ls"), "");
        QVERIFY(project.files->undo());
        QCOMPARE(project.byHand("cat new"), "agent\nhand\nmore\n");
    }

    void aFileThatCannotBeCopiedStaysAndHoldsUpNoOther() {
        Project project;
        project.step("echo 1 | tee a log > pipe");
        project.byHand("truncate -s 40M log; rm pipe; mkfifo pipe");
        const QList<RestoredFile> files = project.preview(project.start);
        QCOMPARE(files.at(1).handEdit, HandEdit::Uncopied);
        project.restore(project.start, {files.at(1).change, files.at(2).change});
        QCOMPARE(project.byHand("ls"), "log\npipe\n");
    }

    void anUndoThatWouldLoseAnEditChangesNothing() {
        Project project("echo 0 | tee a > b");
        project.step("echo 1 | tee a > b");
        project.restore(project.start);
        project.byHand("echo hand > b");
        QVERIFY(project.files->undo().error().message.contains("edit of b"));
        QCOMPARE(project.byHand("cat a b"), "0\nhand\n");
    }

    void aRestoreOrUndoThatIsKilledCanBeFinishedOrUndone() {
        Project project("mkdir d; for f in {1..60}; do seq 9 > d/$f; done");
        const EntryId later = project.step("sed -i s/1/agent/ d/*; rm d/1?; touch d/new{1..9}");
        project.byHand("sed -i s/9/hand/ d/2 d/59");
        const QByteArray late = project.state();
        project.restore(project.start);
        const QByteArray early = project.state();

        QRandomGenerator random(7);
        for (int cutShort = 0; cutShort < 12;) {
            project.restore(later);
            project.files.reset(); // a connection must not cross a fork
            const pid_t child = fork();
            project.files.emplace(project.home, project.folder, Lineage{{project.journal->session(), later}});
            while (child == 0)
                if (!project.files->restore(project.journal->tree(), project.start, later) || !project.files->undo())
                    _exit(1);
            QThread::usleep(random.bounded(60'000));
            kill(child, SIGKILL);
            int status = 0;
            waitpid(child, &status, 0);
            QVERIFY(WIFSIGNALED(status));

            cutShort += project.files->lastRestore() == LastRestore::CutShort ? 1 : 0;
            const bool finishes = random.bounded(2) == 0;
            if (finishes)
                project.restore(project.start);
            else if (project.files->lastRestore() == LastRestore::CutShort)
                QCOMPARE(project.files->undo()->entry, later);
            else
                project.restore(later);
            QCOMPARE(project.state(), finishes ? early : late);
        }
    }

    void aRestoreNeverWritesThroughALink() {
        Project project("mkdir d ../outside; echo old > d/f");
        project.step("rm d/f");
        project.byHand("rmdir d; ln -s ../outside d");
        QVERIFY(!project.files->restore(project.journal->tree(), project.start, project.journal->leaf()));
        QCOMPARE(project.byHand("ls -A ../outside"), "");
    }

    void theUsersGitStateIsUntouched() {
        Project project("git init -q; echo 1 > a; git add a; git init -q inner; echo 1 > inner/b");
        const QString gitState = "find .git inner/.git -printf '%p %T@ %s\\n' | sort";
        const QByteArray before = project.byHand(gitState);
        const EntryId step = project.step("echo 2 | tee a > inner/b");
        QCOMPARE(project.changed(project.start, step), "a inner/b");
        project.restore(project.start);
        QCOMPARE(project.byHand(gitState), before);
    }

    void aForkGoesBackOverWhatItsOriginDidLater() {
        Project project;
        const EntryId first = project.step("echo 1 > a");
        const EntryId second = project.step("echo 2 > a");
        const SessionId origin = project.journal->session();
        project.enter(project.store.sessions().fork(origin, first).value());
        project.restore(first);
        project.step("echo fork >> a");
        QCOMPARE(project.byHand("cat a"), "1\nfork\n");
        project.enter(origin);
        project.restore(second);
        QCOMPARE(project.byHand("cat a"), "2\n");
    }

    void anyWalkThroughTheTreeGivesEachStepItsFiles() {
        QRandomGenerator random(7);
        Project project;
        QMap<EntryId, QByteArray> states{{project.start, project.state()}};
        for (int move = 0; move < 40; ++move) {
            const EntryId somewhere = states.keys().at(random.bounded(states.size()));
            const int choice = random.bounded(5);
            if (choice == 0) {
                project.restore(somewhere);
                QCOMPARE(project.state(), states[somewhere]);
                continue;
            }
            if (choice == 1)
                must(project.journal->moveTo(somewhere)); // going on from elsewhere without restoring
            const QStringList scripts{"echo %2 >> f%1", "echo %2 > f%1", "rm -f f%1 d/%2",
                                      "mkdir -p d; echo %1 > d/%2"};
            const EntryId step =
                project.step(scripts[random.bounded(4)].arg(random.bounded(3)).arg(move % 4) + "; date +%N > stamp");
            states[step] = project.state();
        }
    }
};

COPPICE_TEST(RestoreTest)

} // namespace coppice::test

#include "restore_test.moc"
