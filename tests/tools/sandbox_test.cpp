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
