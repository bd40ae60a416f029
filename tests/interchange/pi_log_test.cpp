#include "log_fixture.h"
#include "support/test_registry.h"

namespace coppice::test {

class PiLogTest : public QObject {
    Q_OBJECT

    static QByteArray header(const QString &id, qint64 second = 0, const QString &members = {}) {
        return jsonLine(
            u"{'type':'session','id':'%1',%2'timestamp':'%3','cwd':'/project'}"_s.arg(id, members, timeAt(second)));
    }
    // `link` is "id<parent", or empty for version 1.
    static QByteArray line(const QString &link, qint64 second, const QString &members) {
        const QString parent = link.contains(u'<') ? u'\'' + link.section(u'<', 1) + u'\'' : u"null"_s;
        const QString ids = link.isEmpty() ? link : u"'id':'%1','parentId':%2,"_s.arg(link.section(u'<', 0, 0), parent);
        return jsonLine(u"{%1'timestamp':'%2',%3}"_s.arg(ids, timeAt(second), members));
    }
    static QString user(const QString &text) {
        return u"'type':'message','message':{'role':'user','content':'%1'}"_s.arg(text);
    }
    static QString reply(const QString &text, int input = 100) {
        return u"'type':'message','message':{'role':'assistant','model':'m','content':[{'type':'text','text':'%1'}],'usage':{'input':%2}}"_s
            .arg(text)
            .arg(input);
    }

private slots:
    void settingsAndLabelsLeaveTheTreeAndBranchesStay() {
        const LogFixture f;
        const SessionId session = f.importOne(
            {header("s"), line("m", 1, "'type':'model_change','modelId':'other'"), line("u<m", 2, user("q")),
             line("a<u", 3, reply("a")), line("l<a", 4, "'type':'label','targetId':'u','label':'start'"),
             line("v<l", 5, user("one")),
             line("b<a", 6, "'type':'branch_summary','fromId':'v','summary':'tried one','usage':{'input':5}"),
             line("n<b", 7, "'type':'session_info','name':'Named'")});
        QCOMPARE(f.shape(session), "q > a > (one | tried one)");
        QCOMPARE(f.entry(session, 5).as<BranchSummary>()->leftAt, 4);
        QCOMPARE(f.entry(session, 3).as<AssistantMessage>()->model, "m");
        QCOMPARE(must(f.store.sessions().labels(session)).value(2), "start");
        QCOMPARE(f.info(session).title, "Named");
        QCOMPARE(f.info(session).leaf, 5);
        QCOMPARE(f.stored().uncachedInput, 105);
    }

    void compactionsAndEditsPointAtOurEntries() {
        const LogFixture f;
        const SessionId session = f.importOne(
            {header("s"), line("u", 1, user("old")), line("t<u", 2, "'type':'thinking_level_change'"),
             line("v<t", 3, user("kept")), line("c<v", 4, "'type':'compaction','summary':'sum','firstKeptEntryId':'t'"),
             line("e<c", 5, "'type':'context_edit','targetId':'v','replacement':{'content':'short'}"),
             line("d<e", 6, "'type':'compaction','summary':'all','firstKeptEntryId':'d'"),
             line("w<d", 7, "'type':'usage','kind':'cache_warm','model':'m','usage':{'cacheRead':50}")});
        QCOMPARE(f.entry(session, 4).as<Rewrite>()->compaction->firstKept, 3);
        QCOMPARE(f.entry(session, 5).as<Rewrite>()->replacements,
                 (QList{Replacement{3, Replacement::Reason::Trimmed, "short"}}));
        QCOMPARE(f.entry(session, 6).as<Rewrite>()->compaction->firstKept, 6);
        QCOMPARE(must(f.store.ledger().rows(session)).first().account.purpose, Purpose::KeepAlive);
    }

    void aFileThatPiHasUpgradedAddsNothing() {
        const LogFixture f;
        const SessionId session =
            f.importOne({header("s"), line("", 1, user("q")), line("", 2, reply("a")),
                         line("", 3, "'type':'compaction','summary':'sum','firstKeptEntryIndex':2")});
        QCOMPARE(f.entry(session, 4).as<Rewrite>()->compaction->firstKept, 3);
        f.write(u"log.jsonl"_s, {header("s"), line("x", 1, user("q")), line("y<x", 2, reply("a")),
                                 line("z<y", 3, "'type':'compaction','summary':'sum','firstKeptEntryId':'y'")});
        const ImportSummary again = f.import();
        QCOMPARE(again.unchangedFiles, 0);
        QCOMPARE(again.entries, 0);
        QCOMPARE(again.requests, 0);
    }

    void forksPayOnlyForTheirOwnTurns() {
        const LogFixture f;
        const Lines history{line("u", 1, user("q")), line("a<u", 2, reply("a", 1'000'000))};
        f.write(u"z.jsonl"_s, Lines{header("original")} + history);
        for (int fork = 0; fork < 5; ++fork)
            f.write(u"fork%1.jsonl"_s.arg(fork),
                    Lines{header(QString::number(fork), 200'000, "'parentSession':'z.jsonl',")} + history +
                        Lines{line("b<a", 200'001 + fork, reply("b", 100'000))});
        f.import();
        QCOMPARE(f.stored().cost(), Money::fromDollars(1.5));
        const Report report = f.reportFromLogs();
        QCOMPARE(report.days.first().cost(), Money::fromDollars(1));
        QCOMPARE(report.days.last().cost(), Money::fromDollars(0.5));
        QCOMPARE(f.reportFromLogs({.by = {Dimension::Session}}).rows.first().totals.cost(), Money::fromDollars(1));
    }

    void aServiceThatNeverReportsCachingHasNoBreaks() {
        const LogFixture f;
        f.importOne({header("s"), line("a", 1, reply("a", 50'000)), line("b<a", 2, reply("b", 51'000))});
        QCOMPARE(f.stored().breaks, 0);
        QVERIFY(!f.stored().hitRate());
    }
};

COPPICE_TEST(PiLogTest)

} // namespace coppice::test

#include "pi_log_test.moc"
