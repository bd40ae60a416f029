#include "support/test_registry.h"
#include "tools/shell/command_job.h"
#include "tools/shell/command_output.h"
#include "workbench.h"

#include <QTest>

namespace coppice::test {

class BashTest : public QObject {
    Q_OBJECT

private slots:
    void bothStreamsAndTheStatusComeBack() {
        Workbench bench;
        const ToolResult result = bench.bash("pwd; echo err >&2; cat; exit 3");
        QCOMPARE(said(result), bench.folder.toUtf8() + "\nerr\n[Exit status 3.]");
        QCOMPARE(result.outcome, Outcome::Failed);
        QCOMPARE(said(bench.bash("true")), "[No output.]");
    }

    void stopEndsEverythingThatTheCommandStarted() {
        Workbench bench;
        bench.begin("bash", {{"command", "trap '' TERM; flock held -c 'echo up; sleep 600' & wait"}});
        QVERIFY(waitUntil([&] { return bench.printed == "up\n"; }));
        bench.toolbox().stop();
        const ToolResult result = bench.result();
        QCOMPARE(result.outcome, Outcome::Stopped);
        VERIFY_HAS(said(result), "up\n");
        QCOMPARE(said(bench.bash("flock -w 10 held echo free")), "free\n");
    }

    void stopLetsACommandRemoveItsLockFile() {
        Workbench bench;
        bench.put("job", "trap 'sleep 0.02; rm lock; exit' TERM; touch lock; echo up; while :; do sleep 0.01; done");
        bench.begin("bash", {{"command", "true && sh job && true"}});
        QVERIFY(waitUntil([&] { return bench.printed == "up\n"; }));
        bench.toolbox().stop();
        QCOMPARE(bench.result().outcome, Outcome::Stopped);
        QVERIFY(!bench.has("lock"));
    }

    void aBackgroundProcessDoesNotHoldTheCall() { QCOMPARE(said(Workbench().bash("sleep 600 & echo done")), "done\n"); }

    void aTimeoutKeepsWhatWasPrinted() {
        const Utf8 text = said(Workbench().call("bash", {{"command", "echo early; sleep 600"}, {"timeout", 2}}));
        QVERIFY2(text.startsWith("early\n") && text.endsWith("[Timed out after 2 s.]"), text);
    }

    void endlessOutputIsCappedAndSaysSo() {
        const auto job = startCommand({.program = "/bin/sh",
                                       .arguments = {"-c", "echo first; yes $(seq 40)"},
                                       .timeout = std::chrono::minutes(10),
                                       .mostOutputBytes = 12 << 20});
        Utf8 text;
        connect(job.get(), &ToolJob::finished, this, [&](const ToolOutput &output) { text = textOf(output.blocks); });
        QVERIFY(waitUntil([&] { return !text.isEmpty(); }));
        QVERIFY(text.startsWith("first\n1 2") && text.size() < 8'400'000);
        VERIFY_HAS(text, "bytes of output were cut here");
        QVERIFY(text.endsWith("[Ended after 12 MB of output.]"));
    }

    void aMissingFolderIsAnError() {
        Workbench bench;
        QDir(bench.folder).removeRecursively();
        QCOMPARE(bench.bash("true").outcome, Outcome::Failed);
    }

    void outputIsWhatATerminalWouldShow_data() {
        QTest::addColumn<QByteArray>("printed");
        QTest::addColumn<QByteArray>("kept");
        QTest::newRow("colours") << "\x1B[1;31mred\x1B[0m\x1B(B.\n"_ba << "red.\n"_ba;
        QTest::newRow("progress") << "a\n10%\r50%\r\x1B[Kdone\r\nb"_ba << "a\ndone\nb"_ba;
        QTest::newRow("block redrawn") << "a\n1\n2\n\x1B[2A3\n4\n"_ba << "a\n3\n4\n"_ba;
        QTest::newRow("link") << "\x1B]8;;file:x\x1B\\name\x1B]8;;\a!"_ba << "name!"_ba;
        QTest::newRow("spinner") << "é\b/\bok"_ba << "ok"_ba;
        QTest::newRow("broken bytes") << "a\xFF\0z\x1B["_ba << "a\uFFFD\nz"_ba;
    }
    void outputIsWhatATerminalWouldShow() {
        QFETCH(QByteArray, printed);
        QTEST(cleanTerminalOutput(printed), "kept");
    }
};

COPPICE_TEST(BashTest)

} // namespace coppice::test

#include "bash_test.moc"
