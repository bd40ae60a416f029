#include "checkpoints/copies.h"
#include "support/test_registry.h"
#include "ui/harness/test_window.h"

#include <QProcess>

namespace coppice::test {

class FollowingFilesTest : public QObject {
    Q_OBJECT

    // A small git repository with a failing test, and a model that knows two ways to fix it.
    struct Repository : TestWindow {
        Repository() : TestWindow({.settings = {{"approve", "all"}}}) {
            shell("printf '# Sums.\n\nadd() {\n    echo $(($1 - $2))\n}\n\n# End.\n' > sum.sh;"
                  "echo '. ./sum.sh; [ $(add 2 3) = 5 ] && echo PASSED || echo FAILED' > test.sh;"
                  "git init -q; git add .; git -c user.name=a -c user.email=a@example.org commit -qm Start");
            model.onTurn = [](const Seen &request) {
                const QString id = QString::number(request.number);
                const bool second = request.holds("Use expr");
                const ToolCall test{id + "t", "bash", R"({"command":"sh test.sh"})"};
                const ToolCall edit{id, "edit", R"({"path":"sum.sh","old_text":"$1 - $2","new_text":"$1 + $2"})"};
                const ToolCall sed{id, "bash",
                                   R"({"command":"sed -i 's/echo.*/expr $1 + $2/' sum.sh; echo Needs expr. > NOTES"})"};
                if (request.lastRole() == "tool")
                    return StrictModel::reply(
                        request, {(second ? "With expr: " : "The test: ") + request.lastText().trimmed().toUtf8()});
                if (second || request.holds("Fix the sign"))
                    return StrictModel::reply(request, {.calls = {second ? sed : edit, test}});
                return StrictModel::reply(request, {.calls = {test}});
            };
            say("Run the test");
            waitForText("The test: FAILED");
            failing = session().leaf();
            say("Fix the sign");
            waitForText("The test: PASSED");
        }

        QByteArray shell(const QString &script) const {
            QProcess process;
            process.setWorkingDirectory(folder.path());
            process.start("sh", {"-ec", script});
            process.waitForFinished();
            return process.readAllStandardOutput() + process.readAllStandardError();
        }

        void clickInTree(const QString &words) const {
            click("Tree");
            QQuickItem *found = nullptr;
            waitUntil([&] {
                for (QQuickItem *row : item("tree")->property("contentItem").value<QQuickItem *>()->childItems())
                    if (row->isVisible() && row->property("headline").toString().contains(words))
                        found = row;
                return found != nullptr;
            });
            click(found);
        }

        void acceptRestore() const {
            click("dialogAccept");
            waitUntil([&] { return shows("Restored ") && !find("restoreDialog") && !find("restoreOffer"); });
        }

        EntryId failing = noEntry;
    };

private slots:
    void twoFixesOnTwoBranchesAreSwitchedByClicking() {
        Repository ui;
        const QString gitState = "find .git -type f -exec md5sum {} + | sort";
        const QByteArray gitBefore = ui.shell(gitState);
        const QByteArray firstFix = ui.shell("ls; cat sum.sh");
        QVERIFY(!ui.find("restoreOffer"));

        ui.clickInTree("The test: FAILED");
        ui.waitForText("1 file in the folder");
        ui.screenshot("restore-offer");
        ui.click("previewRestore");
        ui.waitForText("+    echo $(($1 - $2))");
        QCOMPARE(ui.shell("sh test.sh"), "PASSED\n");
        ui.acceptRestore();
        QCOMPARE(ui.shell("sh test.sh"), "FAILED\n");

        ui.say("Use expr instead");
        ui.waitForText("With expr: PASSED");
        const QByteArray secondFix = ui.shell("ls; cat sum.sh");
        QVERIFY(secondFix.contains("NOTES") && secondFix.contains("expr $1"));

        ui.click("Changes");
        ui.waitForText("+Needs expr.");
        ui.click("sum.sh");
        ui.waitForText("-    echo $(($1 - $2))");
        ui.click("changesBaseline");
        ui.click("Against “Fix the sign”");
        ui.waitForText("-    echo $(($1 + $2))");
        ui.screenshot("changes");

        ui.clickInTree("The test: PASSED");
        ui.click("previewRestore");
        ui.acceptRestore();
        QCOMPARE(ui.shell("ls; cat sum.sh"), firstFix);

        ui.clickInTree("With expr: PASSED");
        ui.click("previewRestore");
        ui.acceptRestore();
        QCOMPARE(ui.shell("ls; cat sum.sh"), secondFix);
        QCOMPARE(ui.shell(gitState), gitBefore);
    }

    void handEditsAreKeptAndOneClickBringsBackFilesAndChat() {
        Repository ui;
        ui.say("Use expr instead");
        const EntryId later = ui.session().leaf();
        ui.shell("echo '# Mine.' >> sum.sh; echo Mine. >> NOTES; echo '# Mine.' >> test.sh");
        const QByteArray edited = ui.shell("cat NOTES sum.sh test.sh; stat -c %y NOTES test.sh");

        ui.clickInTree("The test: FAILED");
        ui.click("previewRestore");
        ui.waitForText("your edit is kept");
        ui.waitForText("conflicts with your edit");
        ui.waitForText("-Mine.");
        ui.screenshot("restore-preview");
        ui.acceptRestore();
        QCOMPARE(ui.shell("sh test.sh; cat NOTES sum.sh test.sh | grep -c Mine"), "FAILED\n3\n");
        QCOMPARE(ui.session().leaf(), ui.failing);

        ui.click("toastAction");
        ui.waitUntil([&] { return ui.shows("Undid") && ui.session().viewed() == later; });
        QCOMPARE(ui.shell("cat NOTES sum.sh test.sh; stat -c %y NOTES test.sh"), edited);

        ui.clickInTree("The test: FAILED");
        ui.click("previewRestore");
        ui.click("overwriteConflicts");
        ui.acceptRestore();
        QCOMPARE(ui.shell("ls"), "sum.sh\ntest.sh\n");
    }

    void aRestoreThatCouldNotFinishIsOfferedAgainAfterARestart() {
        Repository ui;
        ui.say("Use expr instead");
        ui.clickInTree("The test: FAILED");
        ui.click("previewRestore");
        ui.acceptRestore();
        ui.shell("mkdir NOTES; touch NOTES/mine");
        ui.clickInTree("With expr: PASSED");
        ui.click("previewRestore");
        ui.click("dialogAccept");
        ui.waitForText("Cannot write");

        ui.reopen();
        ui.waitForText("did not write all of its files");
        ui.screenshot("restore-cut-short");
        ui.shell("rm -r NOTES");
        ui.click("previewRestore");
        ui.acceptRestore();
        QCOMPARE(ui.shell("cat NOTES; sh test.sh"), "Needs expr.\nPASSED\n");
    }

    void anOfferThatWasDeclinedStaysAway() {
        Repository ui;
        ui.clickInTree("The test: FAILED");
        ui.click("keepFiles");
        ui.say("Once more");
        ui.send("/restore");
        ui.waitForText("+    echo $(($1 - $2))");
        QVERIFY(!ui.find("restoreOffer"));
        QCOMPARE(ui.shell("sh test.sh"), "PASSED\n");
    }

    void aPurgedSessionLeavesNoCopies() {
        Repository ui;
        const QDir copies(checkpointsFolder(ui.engine().home()));
        const SessionId session = ui.session().id();
        QVERIFY(!copies.isEmpty());
        ui.quit();
        must(ui.store.trash().purge(must(ui.store.trash().deleteSession(session)).time)); // as if killed just here
        ui.reopen();
        ui.workspace().trashEmptier()->setTimeInTrash({});
        ui.workspace().trashEmptier()->emptySoon();
        ui.waitUntil([&] { return copies.isEmpty(); });
    }
};

COPPICE_TEST(FollowingFilesTest)

} // namespace coppice::test

#include "following_files_test.moc"
