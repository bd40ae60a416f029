#include "support/test_registry.h"
#include "workbench.h"

#include <QStringConverter>
#include <QTest>

#include <sys/stat.h>

namespace coppice::test {

class FileToolsTest : public QObject {
    Q_OBJECT

private slots:
    void aFileIsReadAndEditedAlikeHoweverItWasSaved_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto row = [](const char *name, QStringConverter::Encoding encoding, const QString &mark,
                            const QString &end) {
            const auto saved = [&](QString text) -> QByteArray {
                return QStringEncoder(encoding)(mark + text.replace(u'\n', end));
            };
            QTest::newRow(name) << saved(u"café\n\nold\nline\nend"_s) << saved(u"café\n\nnée\nmore\nline\nend"_s);
        };
        row("plain", QStringConverter::Utf8, {}, u"\n"_s);
        row("mark and CRLF", QStringConverter::Utf8, u"\uFEFF"_s, u"\r\n"_s);
        row("CR", QStringConverter::Utf8, {}, u"\r"_s);
        row("Latin-1", QStringConverter::Latin1, {}, u"\r\n"_s);
        row("UTF-16", QStringConverter::Utf16LE, u"\uFEFF"_s, u"\r\n"_s);
        row("UTF-16, big end first", QStringConverter::Utf16BE, u"\uFEFF"_s, u"\n"_s);
        QTest::newRow("mixed line ends") << "café\r\n\nold\nline\r\nend"_ba << "café\r\n\nnée\nmore\nline\r\nend"_ba;
    }
    void aFileIsReadAndEditedAlikeHoweverItWasSaved() {
        QFETCH(QByteArray, before);
        Workbench bench;
        bench.put("a.txt", before);
        QCOMPARE(bench.read("a.txt"), "café\n\nold\nline\nend");
        QCOMPARE(bench.edit("a.txt", "old\nline\n", "née\nmore\nline\n").outcome, Outcome::Done);
        QTEST(bench.get("a.txt"), "after");

        bench.write("a.txt", "café\n\nold\nline\nend");
        QCOMPARE(bench.get("a.txt"), before);
    }

    void pagesJoinUpToTheWholeFile() {
        Workbench bench;
        bench.pageBytes = 20'000;
        QByteArray whole;
        for (int line = 1; line <= 12'000; ++line)
            whole += "línea " + QByteArray::number(line) + '\n';
        bench.put("long.txt", whole);

        QByteArray joined;
        for (int offset = 1; offset > 0;) {
            const Utf8 page = said(bench.call("read", {{"path", "long.txt"}, {"offset", offset}}));
            QVERIFY(page.size() <= bench.pageBytes);
            const qsizetype note = page.indexOf("\n[Lines");
            joined += note < 0 ? page : page.left(note);
            offset = note < 0 ? 0 : page.mid(page.lastIndexOf('=') + 1).chopped(2).toInt();
        }
        QCOMPARE(joined, whole);
        QCOMPARE(said(bench.call("read", {{"path", "long.txt"}, {"offset", "3"}, {"limit", 1}})),
                 "línea 3\n\n[Lines 3-3. Go on with offset=4.]");
        VERIFY_HAS(said(bench.call("read", {{"path", "long.txt"}, {"offset", 12'001}})), "has 12000 lines");
    }

    void linesAreCountedAlsoWhereTheyEndInCarriageReturns() {
        Workbench bench;
        bench.put("a", "one\rtwo\rthree\r");
        QCOMPARE(said(bench.call("read", {{"path", "a"}, {"offset", 2}})), "two\nthree\n");
    }

    void oneEndlessLineIsCutBetweenCharacters() {
        Workbench bench;
        bench.put("min.js", QByteArray("漢").repeated(100'000));
        const Utf8 page = bench.read("min.js");
        QVERIFY(page.startsWith("漢漢") && page.isValidUtf8() && page.size() <= bench.pageBytes);
        VERIFY_HAS(page, "Line 1 is cut");
    }

    void whatIsNotTextIsRefusedAtOnce() {
        Workbench bench;
        QCOMPARE(::mkfifo(qPrintable(bench.path("pipe")), 0600), 0);
        QVERIFY(QFile::link("loop", bench.path("loop")));
        bench.put("program", QByteArray("ab\0cd", 5));
        bench.put("empty", "");
        VERIFY_HAS(bench.read("pipe"), "not a regular file");
        VERIFY_HAS(said(bench.write("pipe", "x")), "not a regular file");
        VERIFY_HAS(bench.read("loop"), "loop of symbolic links");
        VERIFY_HAS(bench.read("program"), "binary");
        VERIFY_HAS(bench.read("absent"), "does not exist");
        VERIFY_HAS(bench.read("empty"), "empty");
        VERIFY_HAS(bench.read("."), "program\n");
    }

    void anEditThatDoesNotMatchOnceSaysWhy() {
        Workbench bench;
        const QByteArray text = "one\n\ttwo\none\nthree\n";
        bench.put("a", text);
        VERIFY_HAS(said(bench.edit("a", "one", "1")), "lines 1, 3");
        VERIFY_HAS(said(bench.edit("a", "one\n  two", "1")), "whitespace");
        VERIFY_HAS(said(bench.edit("a", "three\nfour", "1")), "line 4");
        VERIFY_HAS(said(bench.edit("a", "", "1")), "empty");
        QCOMPARE(bench.get("a"), text);
        bench.put("b", "cafe\u0301");
        VERIFY_HAS(said(bench.edit("b", "caf\u00E9", "1")), "accents");
    }

    void anEditNeverPutsQuestionMarksIntoAnOlderEncoding() {
        Workbench bench;
        bench.put("a", "caf\xE9 x");
        VERIFY_HAS(said(bench.edit("a", "x", "漢")), "cannot hold");
        QCOMPARE(bench.get("a"), "caf\xE9 x");
    }

    void quotesAndEurosOfAnOldWindowsFileAreUnderstood() {
        Workbench bench;
        bench.put("a", "\x93x\x94 \x81");
        VERIFY_HAS(bench.read("a"), "“x”");
        bench.edit("a", "“x”", "“€”");
        QCOMPARE(bench.get("a"), "\x93\x80\x94 \x81");
    }

    void aWriteKeepsPermissionsAndLinks() {
        Workbench bench;
        bench.write("deep/er/run.sh", "old\n");
        QFile::setPermissions(bench.path("deep/er/run.sh"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        const auto permissions = QFile::permissions(bench.path("deep/er/run.sh"));
        QVERIFY(QFile::link("deep/er/run.sh", bench.path("link")));

        QCOMPARE(bench.write("link", "new\n").diff,
                 "--- a/deep/er/run.sh\n+++ b/deep/er/run.sh\n@@ -1,1 +1,1 @@\n-old\n+new\n");
        QCOMPARE(bench.get("deep/er/run.sh"), "new\n");
        QCOMPARE(QFile::permissions(bench.path("deep/er/run.sh")), permissions);
        QVERIFY(QFileInfo(bench.path("link")).isSymLink());
    }
};

COPPICE_TEST(FileToolsTest)

} // namespace coppice::test

#include "file_tools_test.moc"
