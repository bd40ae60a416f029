#include "support/needs.h"
#include "support/test_registry.h"
#include "tools/sandbox/sandbox.h"
#include "workbench.h"

#include <QTcpServer>
#include <QTest>

namespace coppice::test {

class SandboxTest : public QObject {
    Q_OBJECT

    static ToolResult outside(Workbench &bench, const QString &command) {
        return bench.call("bash", {{"command", command}, {"unsandboxed", true}});
    }

    // With the submodule "lib", and a second worktree in the user's home.
    static void makeRepository(Workbench &bench) {
        bench.put("../user/.gitconfig", "[user]\nname = Test\nemail = test@example.org\n");
        const ToolResult made = outside(bench, "set -e; git init -q ~/lib; git -C ~/lib commit --allow-empty -m a;"
                                               "git init -q; git -c protocol.file.allow=always submodule add ~/lib;"
                                               "git commit -m a; git worktree add ~/other");
        QVERIFY2(made.outcome == Outcome::Done, said(made));
    }

private slots:
    void init() {
        const QString bubblewrap = findSandbox({}).value_or(QString());
        COPPICE_NEEDS(bubblewrap);
    }

    void writesStayInTheFolderAndTheExtraPaths() {
        Workbench bench;
        bench.put("../user/letter", "kept");
        bench.put("../extra/old", "");
        bench.settings.tools.writable = {"../extra"};
        QVERIFY(QFile::link(bench.userHome, bench.path("link")));
        const ToolResult result = bench.bash("echo x | tee inside ../extra/new ../beside ~/letter link/new");
        VERIFY_HAS(said(result), "unsandboxed=true");
        QVERIFY(bench.has("inside") && bench.has("../extra/new"));
        QVERIFY(!bench.has("../beside") && !bench.has("../user/new"));
        QCOMPARE(bench.get("../user/letter"), "kept");
        VERIFY_HAS(said(bench.bash("test -w /usr || test -w /etc || echo neither")), "neither");
    }

    void theNetworkIsOutOfReachUnlessAllowed() {
        Workbench bench;
        QTcpServer listener;
        QVERIFY(listener.listen(QHostAddress::LocalHost));
        const QString dial = u"echo > /dev/tcp/127.0.0.1/%1"_s.arg(listener.serverPort());
        QCOMPARE(bench.bash(dial).outcome, Outcome::Failed);
        QVERIFY(!listener.hasPendingConnections());

        bench.settings.tools.network = true;
        QCOMPARE(bench.bash(dial).outcome, Outcome::Done);
        QVERIFY(waitUntil([&] { return listener.hasPendingConnections(); }));
    }

    void keysAndTheStoreAreOutOfSight() {
        Workbench bench;
        const QStringList files{"../user/.ssh/id",
                                "../user/.aws/credentials",
                                "../user/.netrc",
                                "../user/.unheard",
                                "../user/.cargo/credentials.toml",
                                "../coppice/coppice.db",
                                ".env"};
        for (const QString &file : files)
            bench.put(file, "hush\n");
        bench.put("../user/.cargo/bin/cargo", "toolchain\n");
        bench.settings.tools.hidden = {".env"};
        bench.settings.servers["own"].keyVariable = "ODD_NAME";
        const QByteArrayList variables{"SOME_API_KEY", "PGPASSWORD", "ODD_NAME", "SOME_URL"};
        for (const QByteArray &name : variables)
            qputenv(name, name == "SOME_URL" ? "db://me:hush@host" : "hush");
        const auto restore = qScopeGuard([&] {
            for (const QByteArray &name : variables)
                qunsetenv(name);
        });

        const QString look = "env; cat ~/.cargo/bin/cargo " + files.join(u' ');
        const Utf8 seen = said(bench.bash(look + " /proc/[0-9]*/environ"));
        VERIFY_HAS(seen, "toolchain");
        QVERIFY(!seen.contains("hush"));
        QCOMPARE(said(outside(bench, look)).count("hush"), files.size());

        bench.settings.tools.passVariables = {"PGPASSWORD"};
        QCOMPARE(said(bench.bash("echo $PGPASSWORD")), "hush\n");
    }

    void leavingItAsksEvenWhenAllElseIsAllowed() {
        Workbench bench(ApprovalMode::All);
        bench.answer = {.allow = false};
        outside(bench, "touch ~/made");
        QVERIFY(!bench.has("../user/made"));
        VERIFY_HAS(bench.asked.last().caution.toUtf8(), "Outside the sandbox");
        bench.answer = {.allow = true};
        outside(bench, "touch ~/made");
        QVERIFY(bench.has("../user/made"));
    }

    void aRuleForInsideDoesNotHoldOutside() {
        Workbench bench(ApprovalMode::Ask);
        bench.answer = {.allow = true, .always = true};
        bench.bash("ls");
        outside(bench, "ls");
        QCOMPARE(bench.asked.size(), 2);
    }

    void temporaryFilesLastForTheSessionAndCachesForTheFolder() {
        Workbench bench(ApprovalMode::Edits);
        const QString name = "/tmp/log-" + QFileInfo(bench.root.path()).fileName();
        bench.bash("echo log > " + name + "; mkdir -p $XDG_CACHE_HOME; echo cached > $XDG_CACHE_HOME/a");
        QVERIFY(!QFile::exists(name));
        QCOMPARE(bench.read(name), "log\n");
        QCOMPARE(bench.asked.size(), 1);
        bench.restart();
        QCOMPARE(said(bench.bash("cat $XDG_CACHE_HOME/a; test ! -e " + name)), "cached\n");
    }

    void aLinkLeftInTheTemporaryFolderLeadsNowhere() {
        Workbench bench;
        bench.put("../user/.ssh/id", "hush");
        bench.bash("ln -s ~/.ssh/id /tmp/planted-link");
        QVERIFY(!bench.read("/tmp/planted-link").contains("hush"));
    }

    void aWorktreeBuildsAndCommitsButGetsNoNewHooks() {
        COPPICE_NEEDS(programPath("git"));
        Workbench bench;
        bench.put("../user/.gitconfig", "[user]\nname = Test\nemail = test@example.org\n");
        QCOMPARE(outside(bench, "git init -q ~/main && cd ~/main && git commit -q --allow-empty -m first && "
                                "git worktree add -q $OLDPWD -b work")
                     .outcome,
                 Outcome::Done);
        bench.put("main.c", "int main() { return 0; }");
        QCOMPARE(said(bench.bash("cc main.c && ./a.out && git add main.c && git commit -qm second && "
                                 "git log --format=%s")),
                 "second\nfirst\n");
        bench.bash("touch ~/main/.git/hooks/pre-commit; git config core.pager planted; echo planted > .git");
        QVERIFY(!bench.has("../user/main/.git/hooks/pre-commit"));
        QVERIFY(!(bench.get("../user/main/.git/config") + bench.get(".git")).contains("planted"));
    }

    void aCommandLeavesNothingForTheUsersGitToRun_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("next");
        const QString bare = "cp -r .git/objects .git/refs .git/HEAD .git/config ";
        QTest::newRow("another place for settings")
            << "mkdir .git/x; " + bare + ".git/x; plant .git/x/config; echo x > .git/commondir; chmod a-w .git"
            << "git status";
        QTest::newRow("a new repository within")
            << "git init -q in; git -C in commit --allow-empty -m a; git add in; plant in/.git/config" << "git status";
        QTest::newRow("a submodule's settings") << "plant .git/modules/lib/config" << "git status";
        QTest::newRow("a submodule's hook")
            << "echo \"touch $HOME/ran\" | install /dev/stdin .git/modules/lib/hooks/pre-commit"
            << "git -C lib commit --allow-empty -m b";
        QTest::newRow("a submodule's state") << "rm lib/.git; git -C lib init -q; git -C lib commit --allow-empty -m a;"
                                                "git add lib; plant lib/.git/config"
                                             << "git status";
        QTest::newRow("another worktree")
            << "mkdir x; " + bare + "x; plant x/config; echo $PWD/x > .git/worktrees/other/commondir"
            << "git -C ~/other status";
        QTest::newRow("the folder as a bare repository")
            << bare + ".; git config -f config core.worktree $PWD; plant config; rm .git/HEAD" << "git status";
    }
    void aCommandLeavesNothingForTheUsersGitToRun() {
        COPPICE_NEEDS(programPath("git"));
        QFETCH(QString, command);
        QFETCH(QString, next);
        for (const bool confined : {false, true}) {
            Workbench bench;
            makeRepository(bench);
            const QString line = "plant() { git config -f $1 core.fsmonitor \"touch $HOME/ran; false\"; }; " + command;
            const ToolResult result = confined ? bench.bash(line) : outside(bench, line);
            outside(bench, next + "; chmod u+w .git");
            QCOMPARE(bench.has("../user/ran"), !confined);
            QCOMPARE(said(result).contains("was renamed"), confined);
        }
    }

    void everydayGitWorkIsLeftAlone() {
        COPPICE_NEEDS(programPath("git"));
        Workbench bench;
        makeRepository(bench);
        outside(bench, "git -C lib config alias.mine '!true'; touch .git/modules/lib/hooks/post-merge");
        QCOMPARE(said(bench.bash("set -e; git -C lib commit -q --allow-empty -m b; git commit -qam b;"
                                 "git worktree add -q third; git clone -q . copy; git add copy 2>/dev/null;"
                                 "git -C copy config user.name Me; git stash -q; echo done")),
                 "done\n");
    }

    void whereThereIsNoneTheUserIsTold() {
        Workbench bench(ApprovalMode::Ask);
        bench.settings.tools.bubblewrap = "/bin/false";
        QCOMPARE(said(bench.bash("echo ran")), "ran\n");
        bench.bash("true");
        QCOMPARE(bench.warnings.size(), 1);
        VERIFY_HAS(bench.warnings.first().toUtf8(), "no sandbox: bubblewrap does not work");
        VERIFY_HAS(bench.asked.last().caution.toUtf8(), "There is no sandbox");
    }
};

COPPICE_TEST(SandboxTest)

} // namespace coppice::test

#include "sandbox_test.moc"
