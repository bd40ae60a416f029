#include "log_fixture.h"
#include "support/test_registry.h"

namespace coppice::test {

class ClaudeLogTest : public QObject {
    Q_OBJECT

private slots:
    void aReplyOnThreeLinesIsOneRequestWithItsFullestCount() {
        const LogFixture f;
        ClaudeLines c;
        const QString usage = u"'input_tokens':1000,'output_tokens':%1"_s;
        const SessionId session =
            f.importOne({c.user("u", "", "hi"), c.reply("a", "u", "m", c.text("one"), usage.arg(9)),
                         c.reply("b", "a", "m", c.text("two"), usage.arg(9)),
                         c.reply("c", "b", "m", c.text("three"), usage.arg(159))});
        QCOMPARE(f.shape(session), "hi > one two three");
        for (const Totals &totals : {f.stored(), f.reportFromLogs().total}) {
            QCOMPARE(totals.requests, 1);
            QCOMPARE(totals.output, 159);
            QCOMPARE(totals.uncachedInput, 1000);
        }
    }

    void countsThatAreWrittenAsTextStillCount() {
        const LogFixture f;
        ClaudeLines c;
        f.importOne({c.user("u", "", "question"),
                     c.reply("a", "u", "m", c.text("answer"), "'input_tokens':'1500000','output_tokens':'500000'")});
        QCOMPARE(f.stored().cost().toString(), "$2.00");
    }

    void parallelCallsAndProgressMakeNoBranch() {
        const LogFixture f;
        ClaudeLines c;
        const SessionId session =
            f.importOne({c.user("u", "", "go"), c.reply("a1", "u", "m1", c.call("c1", "Read")),
                         c.reply("a2", "a1", "m1", c.call("c2", "Grep")), c.line("progress", "p", "a1", "'data':{}"),
                         c.result("r1", "p", "c1", "first"), c.user("meta", "r1", "reminder", "'isMeta':true,"),
                         c.result("r2", "a2", "c2", "second"), c.line("attachment", "x", "r2", "'attachment':{}"),
                         c.reply("b", "x", "m2", c.text("done"))});
        QCOMPARE(f.shape(session), "go > Read {} Grep {} > first > second > reminder > done");
        QCOMPARE(f.entry(session, 5).as<ToolResult>()->tool, "Grep");
        QCOMPARE(f.entry(session, 6).kind(), Kind::Note);
    }

    void rivalPromptsAreABranchAndTheLastIsTheLeaf() {
        const LogFixture f;
        ClaudeLines c;
        const SessionId session =
            f.importOne({c.user("u", "", "q"), c.reply("a", "u", "m", c.text("a")), c.user("v", "a", "this"),
                         c.user("w", "a", "that"), c.user("v", "w", "a repeated uuid")});
        QCOMPARE(f.shape(session), "q > a > (this | that)");
        QCOMPARE(plainTextOf(f.entry(session, f.info(session).leaf)), "that");
    }

    void anAttachedFileIsKeptAsANote() {
        const LogFixture f;
        ClaudeLines c;
        const SessionId session = f.importOne(
            {c.user("u", "", "see"),
             c.line("attachment", "f", "u",
                    "'attachment':{'type':'file','filename':'a.md','content':{'file':{'content':'zebra'}}}"),
             c.reply("r", "f", "m", c.text("seen"))});
        QCOMPARE(f.shape(session), "see > Attached: a.md zebra > seen");
    }

    void aHistoryThatIsInAnotherFileIsNamed() {
        const LogFixture f;
        f.write(u"a.jsonl"_s, {ClaudeLines().user("u", "elsewhere", "go on")});
        QVERIFY(f.import().problems.value(0).message.contains(u"not in this file"));
    }

    void aLinkedFolderIsReadOnce() {
        const LogFixture elsewhere;
        ClaudeLines c;
        elsewhere.write(u"a.jsonl"_s, {c.user("u", "", "q"), c.reply("r", "u", "m", c.text("a"))});
        const LogFixture f;
        QVERIFY(QFile::link(elsewhere.logs.path(), f.logs.filePath(u"link"_s)));
        QVERIFY(QFile::link(f.logs.path(), f.logs.filePath(u"loop"_s)));
        QCOMPARE(f.import().files, 1);
    }

    void aLineMayComeBeforeItsParent() {
        const LogFixture f;
        ClaudeLines c;
        const SessionId session =
            f.importOne({c.user("u", "", "q"), c.result("r", "a", "c", "out"),
                         c.reply("a", "u", "m", c.call("c", "Bash")), c.reply("b", "r", "n", c.text("end"))});
        QCOMPARE(f.shape(session), "q > Bash {} > out > end");
    }

    void aCompactionContinuesItsTrueParentAndKeepsItsSegment() {
        const LogFixture f;
        ClaudeLines c;
        const SessionId session =
            f.importOne({c.user("u", "", "old"), c.reply("a", "u", "m", c.text("a")), c.user("v", "a", "kept"),
                         c.line("system", "b", "",
                                "'subtype':'compact_boundary','logicalParentUuid':'v',"
                                "'compactMetadata':{'preTokens':900,'preservedSegment':{'headUuid':'v'}}"),
                         c.user("s", "b", "summary", "'isCompactSummary':true,"), c.user("w", "s", "new")});
        QCOMPARE(f.shape(session), "old > a > kept > summary > new");
        const Rewrite rewrite = *f.entry(session, 5).as<Rewrite>();
        QCOMPARE(rewrite.compaction->firstKept, 4);
        QCOMPARE(rewrite.tokensBefore, 900);
    }

    void subAgentsHangUnderTheirCallAndCountOnce() {
        const LogFixture f;
        ClaudeLines c;
        ClaudeLines inlined{.extra = u"'isSidechain':true,"_s};
        ClaudeLines apart{.extra = u"'isSidechain':true,'agentId':'x1',"_s};
        const QByteArray apartReply = apart.reply("xa", "xu", "mx", c.text("found"));
        f.write(u"s1/subagents/agent-x1.jsonl"_s, {apart.user("xu", "", "search"), apartReply});
        f.write(u"s1.jsonl"_s,
                {c.user("u", "", "main"), c.reply("a", "u", "m1", c.call("c1", "Task", "{'prompt':'look'}")),
                 inlined.user("su", "", "look"), inlined.reply("sa", "su", "ms", c.text("seen")),
                 c.result("r", "a", "c1", "seen"), c.reply("b", "r", "m2", c.call("c2", "Agent")),
                 c.line("progress", "p", "b", "'data':{'message':" + QString::fromUtf8(apartReply) + '}'),
                 c.result("q", "p", "c2", "found", "'toolUseResult':{'agentId':'x1'},")});
        QCOMPARE(f.import().newSessions.size(), 3);
        QCOMPARE(f.stored().requests, 4);
        QCOMPARE(f.titled("look").caller, f.titled("main").id);
        QCOMPARE(f.titled("look").calledAt, 3);
        QCOMPARE(f.titled("search").calledAt, 5);
        QCOMPARE(must(f.store.ledger().totals(f.titled("search").id)).requests, 1);
    }

    void aForkDoesNotPayForWhatItCopied() {
        const LogFixture f;
        ClaudeLines original;
        ClaudeLines fork{.session = u"s2"_s, .extra = u"'forkedFrom':{},"_s};
        f.write(u"z.jsonl"_s, {original.user("u", "", "original"), original.reply("a", "u", "m", fork.text("a")),
                               ClaudeLines{.second = 99}.user("v", "a", "later")});
        Lines forked{fork.user("u2", "", "fork"), fork.reply("a2", "u2", "m", fork.text("a"))};
        fork.extra.clear();
        f.write(u"a.jsonl"_s, forked << fork.reply("b", "a2", "own", fork.text("b"), "'input_tokens':7"));
        f.import();
        QCOMPARE(must(f.store.ledger().totals(f.titled("original").id)).uncachedInput, 100);
        QCOMPARE(must(f.store.ledger().totals(f.titled("fork").id)).uncachedInput, 7);
    }

    void longWritesAdvisersAndNoticesAreEachCountedTheirOwnWay() {
        const LogFixture f;
        ClaudeLines c;
        f.importOne(
            {c.user("u", "", "q"),
             c.reply(
                 "a", "u", "m", c.text("a"),
                 "'cache_creation_input_tokens':100,'cache_creation':{'ephemeral_1h_input_tokens':40},'iterations':"
                 "[{'type':'message','input_tokens':9},{'type':'advisor_message','model':'mystery','input_tokens':5}]"),
             c.reply("b", "a", "n", c.text("No response requested."), "'input_tokens':0", "<synthetic>")});
        const Totals totals = f.stored();
        QCOMPARE(totals.requests, 2);
        QCOMPARE(totals.unpricedRequests, 1);
        QCOMPARE(totals.cacheWrite, 60);
        QCOMPARE(totals.cacheWriteLong, 40);
        QCOMPARE(totals.uncachedInput, 5);
    }

    void aReplyIsFastIfItsLastLineSaysSo() {
        ClaudeLines c;
        const Lines lines{c.user("u", "", "q"), c.reply("a", "u", "m", c.text("a"), "'output_tokens':5"),
                          c.reply("b", "a", "m", c.text("b"), "'output_tokens':140,'speed':'fast'")};
        for (const qsizetype importedBefore : {1, 2}) {
            const LogFixture f;
            const SessionId session = f.importOne(lines.first(importedBefore));
            f.importOne(lines);
            const QList<LedgerRow> rows = must(f.store.ledger().rows(session));
            QCOMPARE(rows.size(), 1);
            QCOMPARE(rows.first().account.model, "opus-fast");
        }
    }

    void imagesDiffsCommandsAndTitlesComeAcross() {
        const LogFixture f;
        ClaudeLines c;
        const SessionId session = f.importOne(
            {c.user(
                 "k", "",
                 "<command-message>fix</command-message><command-name>/fix</command-name><command-args>it</command-args>"),
             c.line("user", "u", "k",
                    "'message':{'content':[{'type':'image','source':{'media_type':'image/png','data':'UE5H'}}]}"),
             c.reply("a", "u", "m", c.call("c", "Edit")),
             c.result("r", "a", "c", "ok",
                      "'toolUseResult':{'filePath':'f','structuredPatch':[{'oldStart':1,'oldLines':1,"
                      "'newStart':1,'newLines':1,'lines':['-x','+y']}]},"),
             jsonLine(u"{'type':'custom-title','customTitle':'Mine'}"_s),
             jsonLine(u"{'type':'ai-title','aiTitle':'Generated'}"_s)});
        QCOMPARE(plainTextOf(f.entry(session, 2)), "/fix it");
        QCOMPARE(contentOf(f.entry(session, 3)), (Blocks{Image{u"image/png"_s, "PNG"}}));
        QCOMPARE(f.entry(session, 5).as<ToolResult>()->diff, "--- f\n+++ f\n@@ -1,1 +1,1 @@\n-x\n+y\n");
        QCOMPARE(f.info(session).title, "Mine");
    }

    void aBreakGetsOnlyTheCauseThatTheLogSupports() {
        const LogFixture f;
        ClaudeLines c;
        const QString cold = u"'cache_creation_input_tokens':50000"_s;
        Lines lines{c.user("u", "", "q"), c.reply("a", "u", "1", c.text("a"), cold),
                    c.reply("b", "a", "2", c.text("hit"), "'cache_read_input_tokens':50000"),
                    c.reply("c", "b", "3", c.text("c"), cold), c.reply("d", "c", "4", c.text("d"), cold, "sonnet")};
        c.second += 600;
        const SessionId session = f.importOne(lines << c.reply("e", "d", "5", c.text("e"), cold, "sonnet"));
        QList<CacheBreak::Cause> causes;
        for (const LedgerRow &row : must(f.store.ledger().breaks(session))) {
            causes += row.cacheBreak->cause;
            QCOMPARE(row.cacheBreak->tokens, 50000);
        }
        using enum CacheBreak::Cause;
        QCOMPARE(causes, (QList{Unknown, Model, Expired}));
    }
};

COPPICE_TEST(ClaudeLogTest)

} // namespace coppice::test

#include "claude_log_test.moc"
