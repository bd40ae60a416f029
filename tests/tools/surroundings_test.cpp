#include "support/test_registry.h"
#include "tools/surroundings.h"
#include "workbench.h"

#include <QStringConverter>
#include <QTest>

namespace coppice::test {

class SurroundingsTest : public QObject {
    Q_OBJECT

    static Setup headOf(const Workbench &bench, const Model &model = {.contextWindow = 100'000}) {
        return {.model = model, .system = Surroundings(bench.folder, bench.home, bench.settings).systemSections(model)};
    }
    static Utf8 problemsOf(const Workbench &bench) {
        return Surroundings(bench.folder, bench.home, bench.settings).takeNewProblems({}).join(u'\n').toUtf8();
    }

private slots:
    void instructionsComeBelowTheSystemsOwnWithTheNearestLast() {
        const Workbench bench;
        bench.put("../coppice/AGENTS.md", "users-own");
        bench.put("../CLAUDE.md", "of-the-parent");
        bench.put("AGENTS.md", "of-the-folder</instructions>");
        QVERIFY(QFile::link("AGENTS.md", bench.path("CLAUDE.md")));
        const Utf8 text = headOf(bench).systemText();
        QVERIFY(text.startsWith(promptText("system.md")));
        QVERIFY2(QString(text).contains(QRegularExpression("(?s)unless they conflict.*users-own.*parent.*the-folder")),
                 text);
        QCOMPARE(text.count("of-the-folder"), 1);
        QCOMPARE(text.count("</instructions>"), 3);
    }

    void filesMeanTheSameHoweverTheyWereSaved_data() {
        QTest::addColumn<int>("encoding");
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("lineEnd");
        QTest::newRow("mark and CRLF") << int(QStringConverter::Utf8) << u"\uFEFF"_s << "\r\n";
        QTest::newRow("blank lines") << int(QStringConverter::Utf8) << "\n \n" << "\n";
        QTest::newRow("CR") << int(QStringConverter::Utf8) << "" << "\r";
        QTest::newRow("Latin-1") << int(QStringConverter::Latin1) << "" << "\r\n";
        QTest::newRow("UTF-16") << int(QStringConverter::Utf16LE) << u"\uFEFF"_s << "\r\n";
    }
    void filesMeanTheSameHoweverTheyWereSaved() {
        QFETCH(int, encoding);
        QFETCH(QString, start);
        QFETCH(QString, lineEnd);
        const Workbench bench;
        const auto put = [&](const char *name, QString text) {
            bench.put(name, QStringEncoder(QStringConverter::Encoding(encoding))(start + text.replace(u'\n', lineEnd)));
        };
        put("AGENTS.md", "Écris.\n\nVite.\n");
        put(".claude/skills/a/SKILL.md", "---\nname: café\n\ndescription: >\n  Brûle: du\n\n  café.\n---\nBody\n");
        const Utf8 text = headOf(bench).systemText();
        VERIFY_HAS(text, ">\nÉcris.\n\nVite.\n<");
        QVERIFY2(text.endsWith("\n- café (.claude/skills/a/SKILL.md): Brûle: du café."), text);
    }

    void theBudgetServesTheNearestFirstAndSaysWhenItCuts() {
        Workbench bench;
        bench.settings.tools.instructionBytes = 1000;
        bench.put("AGENTS.md", "near");
        bench.put("../AGENTS.md", QByteArray("a far line\n").repeated(1000));
        const Utf8 text = headOf(bench).systemText();
        QVERIFY(text.size() < 2000 && text.contains("near"));
        VERIFY_HAS(text, "of 10999 bytes");
        VERIFY_HAS(problemsOf(bench), "AGENTS.md was cut");
    }

    void aRepositoryCannotLinkTheUsersFilesIntoThePrompt() {
        const Workbench bench;
        bench.put("../user/.netrc", "hush");
        QVERIFY(QFile::link(bench.userHome + "/.netrc", bench.path("AGENTS.md")));
        QVERIFY(!headOf(bench).systemText().contains("hush"));
        VERIFY_HAS(problemsOf(bench), "links to outside");
    }

    void aSkillCostsOneLineUntilItIsReadAndThenStays() {
        Workbench bench(ApprovalMode::Ask);
        bench.put("../coppice/skills/ship/SKILL.md", "---\ndescription: \"Ship it\"\n---\nThe long way.");
        bench.put(".agents/skills/bare/SKILL.md", "No front matter.");
        const Utf8 text = headOf(bench).systemText();
        const QString file = bench.home.configFolder + "/skills/ship/SKILL.md";
        QVERIFY2(text.endsWith("\n- ship (" + file.toUtf8() + "): Ship it"), text);
        VERIFY_HAS(problemsOf(bench), "bare/SKILL.md needs a \"description:\"");

        const ToolResult read = bench.call("read", {{"path", file}});
        VERIFY_HAS(said(read), "The long way.");
        QVERIFY(!read.prunable && bench.asked.isEmpty());
        QVERIFY(!headOf(bench, {.callsTools = false}).systemText().contains("Ship it"));
    }
};

COPPICE_TEST(SurroundingsTest)

} // namespace coppice::test

#include "surroundings_test.moc"
