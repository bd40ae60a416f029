#include "support/test_registry.h"
#include "tools/approval/grants.h"
#include "tools/approval/trust.h"
#include "workbench.h"

#include <QTest>

namespace coppice::test {

class ApprovalTest : public QObject {
    Q_OBJECT

private slots:
    void anEditThatFailsTellsNothingOfAFileThatMayNotBeRead() {
        Workbench bench(ApprovalMode::Edits);
        bench.answer = {.allow = false};
        for (const QString name : {"../user/letter", "../user/.netrc", "inside"}) {
            bench.put(name, "password hush\n");
            QCOMPARE(said(bench.edit(name, "password h\nx", "y")).contains("at line 1"), name == "inside");
        }
        QCOMPARE(bench.asked.size(), 2);
    }

    void aRuleCoversOnlyItsOwnCommand_data() {
        QTest::addColumn<QString>("allowed");
        QTest::addColumn<QString>("next");
        QTest::addColumn<bool>("covered");
        const auto row = [](const char *allowed, const char *next, bool covered) {
            QTest::addRow("%s, then %s", allowed, QByteArray(next).replace("\n", "\\n").constData())
                << allowed << next << covered;
        };
        for (const char *next : {"git status", "git  status --short 2>&1", "git status; git status 'a;b'"})
            row("git status -s", next, true);
        for (const char *next :
             {"git status && rm a", "git status; rm a", "git status | sh", "git status\nrm a", "git status & rm a",
              "git status || rm a", "git status $(rm a)", "git status `rm a`", "git status \"$(rm a)\"",
              "git status > a", "git status <(rm a)", "git status #'\nrm a #'", "git status \\' ; rm a \\'",
              "git statusx", "git push", "X=1 git status", "git -c core.fsmonitor=rm status"})
            row("git status -s", next, false);
        row("make && ls", "ls src | make test", true);
        row("rm a", "rm a", true);
        row("rm a", "rm a b", false);
        row("rg x", "rg '/api/' src", true);
        row("rg x", "rg --pre sh x", false);
        row("cat a", "cat /etc/passwd", false);
        row("cat a", "cat ~/letter", false);
        row("cat a", "cat ../letter", false);
        row("cat a", "cat away/passwd", false);
        row("cd src && cat a", "cd && cat letter", false);
    }
    void aRuleCoversOnlyItsOwnCommand() {
        QFETCH(QString, allowed);
        QFETCH(QString, next);
        const Workbench bench;
        QVERIFY(QFile::link("/etc", bench.path("away")));
        const WorkFolder folder = WorkFolder::of(bench.folder, bench.home);
        const QList<Rule> rules = rulesFor({Permission::Kind::Command, allowed}, folder);
        QTEST(rulesAllow(rules, {Permission::Kind::Command, next}, folder), "covered");
    }

    void alwaysOutlastsTheSessionAndStaysInItsFolder() {
        Workbench bench(ApprovalMode::Ask);
        bench.answer = {.allow = true, .always = true};
        bench.bash("echo one");
        QCOMPARE(bench.asked.last().always, "echo …");
        bench.restart();
        QCOMPARE(said(bench.bash("echo two")), "two\n");
        QCOMPARE(bench.asked.size(), 1);
        QVERIFY(QDir(bench.folder).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));

        bench.folder = bench.userHome;
        bench.restart();
        bench.bash("echo three");
        QCOMPARE(bench.asked.size(), 2);
    }

    void aRefusalAddsNoRule() {
        Workbench bench(ApprovalMode::Ask);
        bench.answer = {.allow = false, .always = true};
        bench.write("a", "x");
        QVERIFY(Grants::all(bench.home).isEmpty());
    }

    void keysAndHooksAskEveryTimeInEveryMode() {
        Workbench bench(ApprovalMode::All);
        bench.answer = {.allow = false};
        bench.put("../user/.ssh/id", "key");
        bench.put("../coppice/coppice.db", "store");
        QVERIFY(QFile::link(bench.userHome + "/.ssh", bench.path("link")));
        bench.put("dotfiles/aws/credentials", "key");
        QVERIFY(QFile::link(bench.path("dotfiles/aws"), bench.userHome + "/.aws"));
        bench.put(".env", "key");
        bench.settings.tools.hidden = {".env"};
        for (const char *path : {"~/.ssh/id", "link/id", "../coppice/coppice.db", "dotfiles/aws/credentials", ".env"})
            VERIFY_HAS(bench.read(path), "denied");
        for (const char *path : {".git/hooks/pre-commit", ".mcp.json", ".coppice/settings.json", "~/.bashrc"})
            VERIFY_HAS(said(bench.write(path, "x")), "denied");
        for (const ApprovalRequest &request : std::as_const(bench.asked))
            QVERIFY(request.always.isEmpty() && !request.caution.isEmpty());
    }

    void gitsStateAsksUnderAnyName() {
        Workbench bench(ApprovalMode::All);
        bench.answer = {.allow = false};
        for (const char *path : {"state/config", "state/HEAD", "state/objects/a"})
            QCOMPARE(bench.write(path, "x").outcome, Outcome::Done);
        VERIFY_HAS(said(bench.write("state/refs/a", "x")), "denied");
        bench.put("state/refs/a", "x");
        for (const char *path : {"state/config", "state/hooks/pre-commit"})
            VERIFY_HAS(said(bench.write(path, "y")), "denied");

        bench.folder += "/state/worktree";
        bench.restart();
        QCOMPARE(bench.write("a", "x").outcome, Outcome::Done);
    }

    void whatIsApprovedHidesNothing() {
        Workbench bench(ApprovalMode::Ask);
        bench.answer = {.allow = false};
        bench.bash(u"rm a #\r\x1B[2Kls \u200B"_s);
        QCOMPARE(bench.asked.last().command, "rm a #<U+000D><U+001B>[2Kls <U+200B>");
    }

    void aFoldersSettingsCountOnlyWhileTheyAreWhatWasTrusted() {
        const Workbench bench(ApprovalMode::Ask);
        const WorkFolder folder = WorkFolder::of(bench.folder, bench.home);
        const auto hasNetwork = [&] { return settingsInFolder(bench.settings, folder).tools.network; };
        bench.put(".coppice/settings.json", "\uFEFF{\r\n\"tools\": {\"network\": true}}\r\n");
        QVERIFY(!hasNetwork());
        const FolderSettings seen = *FolderSettings::of(folder);
        VERIFY_HAS(seen.shown().toUtf8(), "\"network\": true");
        QVERIFY(seen.trust());
        QVERIFY(hasNetwork());

        bench.put(".mcp.json", R"({"mcpServers": {"new": {"command": "true"}}})");
        QVERIFY(seen.trust());
        QVERIFY(!hasNetwork());
    }

    void aFolderCannotRedirectRequestsOrOutrankTheCommandLine() {
        const Workbench bench;
        const WorkFolder folder = WorkFolder::of(bench.folder, bench.home);
        bench.put(".coppice/settings.json", R"({"servers": {}})");
        VERIFY_HAS(FolderSettings::of(folder).error().message.toUtf8(), "a folder may set only");

        bench.put(".coppice/settings.json", R"({"approve": "all"})");
        QVERIFY(FolderSettings::of(folder)->trust());
        QCOMPARE(settingsInFolder(*loadSettings(bench.home), folder).approve, ApprovalMode::All);
        QCOMPARE(settingsInFolder(*loadSettings(bench.home, {"approve=ask"}), folder).approve, ApprovalMode::Ask);
    }
};

COPPICE_TEST(ApprovalTest)

} // namespace coppice::test

#include "approval_test.moc"
