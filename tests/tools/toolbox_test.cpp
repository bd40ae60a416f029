#include "support/test_registry.h"
#include "workbench.h"

#include <QTest>

namespace coppice::test {

class ToolboxTest : public QObject {
    Q_OBJECT

private slots:
    void aBadCallGetsAResultThatSaysWhatToDo() {
        Workbench bench;
        VERIFY_HAS(said(bench.call("grep", {})), "read, write, edit, bash");
        VERIFY_HAS(said(bench.call("write", {{"path", "a"}})), "\"content\" is required");
        bench.toolbox().run({"id", "read", "{\"path\":"}, 1000);
        VERIFY_HAS(said(bench.result()), "one complete JSON object");
    }

    void anAddedToolIsListedInOrderAndNeverAsks() {
        Workbench bench(ApprovalMode::Ask);
        bench.toolbox().add({"echo"},
                            [](const QJsonObject &arguments) { return arguments["say"].toString().toUtf8(); });
        QCOMPARE(bench.toolbox().specs().at(1).name, "echo");
        QCOMPARE(said(bench.call("echo", {{"say", "hi"}})), "hi");
        QVERIFY(bench.asked.isEmpty());
    }

    void aPlainChatHasNoTools() {
        const Workbench bench;
        QVERIFY(Toolbox({}, bench.home, bench.settings).specs().isEmpty());
    }

    void aDeniedActionLeavesNoTrace() {
        Workbench bench(ApprovalMode::Ask);
        bench.answer = {.allow = false, .reason = "not there"};
        VERIFY_HAS(said(bench.write("new/a.txt", "text\n")), "not there");
        QCOMPARE(bench.bash("touch b").outcome, Outcome::Failed);
        VERIFY_HAS(bench.asked.at(0).diff, "+text\n");
        QCOMPARE(bench.asked.at(1).command, "touch b");
        QVERIFY(QDir(bench.folder).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
    }

    void stopClosesAnOpenRequestAndALateAnswerDoesNothing() {
        Workbench bench(ApprovalMode::Ask);
        bench.answer.reset();
        for (const qsizetype requests : {1, 2}) {
            bench.begin("bash", {{"command", "touch a"}});
            QVERIFY(waitUntil([&] { return bench.asked.size() == requests; }));
            if (requests == 2)
                bench.toolbox().answer({bench.asked.first().id, true});
            bench.toolbox().stop();
            QCOMPARE(said(bench.result()), "Stopped by the user.");
        }
        QVERIFY(!bench.has("a"));
    }

    void aHandEditDuringApprovalIsNotOverwritten() {
        Workbench bench(ApprovalMode::Ask);
        bench.answer.reset();
        bench.put("a", "old");
        bench.begin("write", {{"path", "a"}, {"content", "model"}});
        QVERIFY(waitUntil([&] { return !bench.asked.isEmpty(); }));
        bench.put("a", "hand");
        bench.toolbox().answer({bench.asked.first().id, true});
        VERIFY_HAS(said(bench.result()), "changed in the meantime");
        QCOMPARE(bench.get("a"), "hand");
    }

    void leavingTheFolderAsksAlsoThroughALink() {
        Workbench bench(ApprovalMode::Edits);
        bench.answer = {.allow = false};
        bench.put("../project-2/private", "private");
        QVERIFY(QFile::link("../project-2", bench.path("link")));
        QVERIFY(QFile::link("../project-2/new", bench.path("dangling")));
        QCOMPARE(bench.write("inside", "x").outcome, Outcome::Done);
        for (const char *path : {"../project-2/private", "link/private", "absent/../link/private"})
            VERIFY_HAS(bench.read(path), "denied");
        VERIFY_HAS(said(bench.write("dangling", "x")), "denied");
        QCOMPARE(bench.asked.size(), 4);
    }
};

COPPICE_TEST(ToolboxTest)

} // namespace coppice::test

#include "toolbox_test.moc"
