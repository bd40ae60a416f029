#include "support/needs.h"
#include "support/test_registry.h"
#include "tools/sandbox/sandbox.h"
#include "workbench.h"

#include <QDateTime>
#include <QProcess>
#include <QTcpServer>
#include <QTest>

namespace coppice::test {

class SandboxTest : public QObject {
    Q_OBJECT

    static ToolResult outside(Workbench &bench, const QString &command) {
        return bench.call("bash", {{"command", command}, {"unsandboxed", true}});
    }

    // With the submodules "deps/lib" and "deps/unused", which is not checked out, a clone "beside", one with a hook
    // in "far/away", one "apart" from its state, and a second worktree in the user's home.
    static void buildRepository(Workbench &bench) {
        bench.put("../user/.gitconfig", "[user]\nname = Test\nemail = test@example.org\n[protocol]\nallow = always\n");
        const ToolResult made = outside(
            bench, "set -e; git init -q ~/lib; git -C ~/lib commit --allow-empty -m a; git init -q;"
                   "git submodule add ../user/lib deps/lib; git submodule add ../user/lib deps/unused; git commit -m a;"
                   "git submodule deinit deps/unused; git worktree add ~/other; git clone ~/lib beside;"
                   "git clone ~/lib far/away; touch far/away/.git/hooks/post-merge;"
                   "git clone --separate-git-dir state ~/lib apart");
        QVERIFY2(made.outcome == Outcome::Done, said(made));
    }

    // Building it takes dozens of runs of git, so it is built once and copied.
    void makeRepository(Workbench &bench) {
        const QString copy = u"cp -a %1/project %1/user %2 && grep -rlI %1 %2 | xargs sed -i s,%1,%2,g"_s.arg(
            QFileInfo(m_original->folder).path(), QFileInfo(bench.folder).path());
        QCOMPARE(QProcess::execute("bash", {"-c", copy}), 0);
    }

    // `plant FILE` makes a setting, and `hook FILE` a hook, that leave ~/ran. `fresh FOLDER` makes a repository.
    static QString withHelpers(const QString &command) {
        return "plant() { git config -f $1 core.fsmonitor \"touch $HOME/ran; false\"; };"
               "hook() { echo \"touch $HOME/ran\" | install /dev/stdin $1; };"
               "fresh() { git init -q $1; git -C $1 commit -q --allow-empty -m a; };"
               "bare() { mkdir -p $1; cp -r .git/objects .git/refs .git/HEAD .git/config $1; };" +
               command;
    }

    static bool usersGitRunsIt(const Workbench &bench, const QString &git) {
        QProcess shell;
        shell.setWorkingDirectory(bench.folder);
        shell.start("bash", {"-c", git});
        return shell.waitForFinished(90'000) && bench.has("../user/ran");
    }

    // Without the sandbox, to show that the test can fail.
    bool worksUnconfined(const QString &command, const QString &git) {
        Workbench bench;
        makeRepository(bench);
        outside(bench, withHelpers(command));
        return usersGitRunsIt(bench, git);
    }

    std::optional<Workbench> m_original;

private slots:
    void initTestCase() {
        COPPICE_NEEDS(programPath("git"));
        buildRepository(m_original.emplace());
    }
    void cleanupTestCase() { m_original.reset(); }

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

    void aSettingOpensNothingThroughALinkThatCommandsCanChange() {
        Workbench bench;
        bench.put("../user/.ssh/id", "hush");
        bench.settings.tools.writable = {"build"};
        bench.settings.tools.readable = {"vendor/id"};
        bench.bash("ln -s ~ build; ln -s ~/.ssh vendor");
        QVERIFY(bench.warnings.isEmpty());
        QVERIFY(!said(bench.bash("touch build/new; cat vendor/id")).contains("hush"));
        QVERIFY(!bench.has("../user/new"));
        VERIFY_HAS(bench.warnings.join(u' ').toUtf8(), "does not open build");
    }

    void aHiddenFileCannotBeMovedIntoSight() {
        Workbench bench;
        bench.put("config/live/keys", "hush");
        bench.settings.tools.hidden = {"config/live/keys"};
        bench.bash("touch config/live/new; mv config/live config/old; mv config old");
        QVERIFY(bench.has("config/live/keys"));
        QVERIFY(!said(bench.bash("grep -r . .")).contains("hush"));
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

    void aWorktreeBuildsInsideAndCommitsOutside() {
        Workbench bench;
        bench.put("../user/.gitconfig", "[user]\nname = Test\nemail = test@example.org\n");
        QCOMPARE(outside(bench, "git init -q ~/main && cd ~/main && git commit -q --allow-empty -m first && "
                                "git worktree add -q $OLDPWD -b work")
                     .outcome,
                 Outcome::Done);
        bench.put("main.c", "int main() { return 0; }");
        QCOMPARE(said(bench.bash("cc main.c && ./a.out && git status -s main.c && git log --format=%s")),
                 "?? main.c\nfirst\n");
        const QString commit = "git add main.c && git commit -qm second && git log --format=%s";
        VERIFY_HAS(said(bench.bash(commit)), "unsandboxed=true");
        QCOMPARE(said(outside(bench, commit)), "second\nfirst\n");
        bench.bash("echo planted > .git");
        QVERIFY(!bench.get(".git").contains("planted"));
    }

    void theUsersRepositoriesAreSafeEvenWhileACommandRuns_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("git");
        QTest::newRow("settings") << "plant .git/config" << "git status";
        QTest::newRow("another place for settings")
            << "bare x; plant x/config; echo ../x > .git/commondir" << "git status";
        QTest::newRow("a rebase to continue")
            << R"(GIT_SEQUENCE_EDITOR="sed -i -e 1ibreak -e '1iexec touch $HOME/ran'" git rebase -i --root)"
            << "git rebase --continue";
        QTest::newRow("a submodule's hook")
            << "hook .git/modules/deps/lib/hooks/pre-commit" << "git -C deps/lib commit --allow-empty -m b";
        QTest::newRow("a submodule made anew")
            << "mv deps old; rm -f deps/lib/.git; fresh deps/lib; plant deps/lib/.git/config" << "git status";
        QTest::newRow("an empty submodule") << "fresh deps/unused; plant deps/unused/.git/config" << "git status";
        QTest::newRow("a new entry in the index") << "fresh in; git add in; plant in/.git/config" << "git status";
        QTest::newRow("another worktree")
            << "bare x; plant x/config; echo $PWD/x > .git/worktrees/other/commondir" << "git -C ~/other status";
        QTest::newRow("the folder as a bare repository")
            << "bare .; git config -f config core.worktree $PWD; plant config; rm .git/HEAD" << "git status";
        QTest::newRow("a clone near the top") << "plant beside/.git/config" << "git -C beside status";
        QTest::newRow("its state under another name") << "plant state/config" << "git -C apart status";
        QTest::newRow("an extra writable path") << "plant ~/lib/.git/config" << "git -C ~/lib status";
        QTest::newRow("a clone with hooks") << "plant far/away/.git/config" << "git -C far/away status";
    }
    void theUsersRepositoriesAreSafeEvenWhileACommandRuns() {
        QFETCH(QString, command);
        QFETCH(QString, git);
        QVERIFY(worksUnconfined(command, git));
        Workbench bench;
        makeRepository(bench);
        bench.settings.tools.writable = {"~/lib"};
        bench.begin("bash", {{"command", withHelpers(command) + "; echo; echo all-tried; sleep 600"}});
        QVERIFY(waitUntil([&] { return bench.printed.contains("all-tried"); }));
        QVERIFY(!usersGitRunsIt(bench, git));
    }

    void aRepositoryThatACommandMakesIsLeftWithNothingToRun_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("git");
        QTest::newRow("settings") << "fresh a/b; plant a/b/.git/config; chmod a-w a/b/.git"
                                  << "git add a; git status; chmod u+w a/b/.git";
        QTest::newRow("settings on a section's line")
            << R"(fresh a; echo "[core] fsmonitor = touch $HOME/ran" >> a/.git/config)" << "git -C a status";
        QTest::newRow("a hook") << "fresh a; hook a/.git/hooks/pre-commit" << "git -C a commit --allow-empty -m b";
        QTest::newRow("a state elsewhere") << "git init -q --separate-git-dir x a; plant x/config" << "git -C a status";
        QTest::newRow("a name that is not UTF-8")
            << R"(fresh $'caf\351'; plant $'caf\351'/.git/config)" << "git -C caf* status; rm -rf caf*";
        QTest::newRow("in the place of the user's")
            << "mv far old; fresh far/away; plant far/away/.git/config" << "git -C far/away status";
    }
    void aRepositoryThatACommandMakesIsLeftWithNothingToRun() {
        QFETCH(QString, command);
        QFETCH(QString, git);
        QVERIFY(worksUnconfined(command, git));
        Workbench bench;
        makeRepository(bench);
        QCOMPARE(said(bench.bash(withHelpers(command))).count("was renamed"), 1);
        QVERIFY(!usersGitRunsIt(bench, git));
    }

    void aRepositoryIsFoundInAFolderThatWasAtRest() {
        Workbench bench;
        bench.put("old/deep/file", "");
        QVERIFY(waitUntil([&] {
            return QFileInfo(bench.path("old/deep")).metadataChangeTime().msecsTo(QDateTime::currentDateTime()) > 100;
        }));
        bench.bash("ln -s ~ old/deep/.git; touch -r old old/deep");
        QVERIFY(!bench.has("old/deep/.git"));
    }

    void aRepositoryMayNotPointOutOfTheFolder() {
        Workbench bench;
        bench.bash("mkdir a b; echo gitdir: $HOME > a/.git; ln -s $HOME b/.git");
        QVERIFY(!bench.has("a/.git") && !bench.has("b/.git"));
    }

    void aCommandThatIsBrokenOffLeavesNothingToRunEither() {
        Workbench bench;
        bench.begin("bash", {{"command", withHelpers("git init -q; plant .git/config; echo planted; sleep 600")}});
        QVERIFY(waitUntil([&] { return bench.printed.contains("planted"); }));
        bench.restart();
        QVERIFY(!usersGitRunsIt(bench, "git status"));
    }

    void lookingAtGitAndTheClonesOfBuildsAreLeftAlone() {
        Workbench bench;
        makeRepository(bench);
        QCOMPARE(said(bench.bash("set -e; touch deps/lib/new; git status -s deps; git diff -s; git log --format=%s;"
                                 "git clone -q --recursive -c advice.detachedHead=false $PWD build/deps/copy")),
                 " ? deps/lib\na\n");
        QCOMPARE(said(bench.bash("git -C build/deps/copy commit -q --allow-empty -m b && rm -rf build")),
                 "[No output.]");
        QVERIFY(bench.has("far/away/.git/hooks/post-merge"));

        bench.settings.tools.writable = {".git"};
        QCOMPARE(said(bench.bash("git commit -q --allow-empty -m b")), "[No output.]");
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
