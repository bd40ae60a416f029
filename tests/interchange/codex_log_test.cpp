#include "log_fixture.h"
#include "support/test_registry.h"

namespace coppice::test {

class CodexLogTest : public QObject {
    Q_OBJECT

    qint64 m_second = 0;

    QByteArray line(const QString &type, const QString &payload) {
        return jsonLine(u"{'timestamp':'%1','type':'%2','payload':{%3}}"_s.arg(timeAt(++m_second), type, payload));
    }
    QByteArray header(const QString &id, const QString &parent = {}) {
        return line("session_meta",
                    parent.isEmpty() ? u"'id':'%1'"_s.arg(id) : u"'id':'%1','forked_from_id':'%2'"_s.arg(id, parent));
    }
    QByteArray says(const QString &role, const QString &text) {
        return line("response_item",
                    u"'type':'message','role':'%1','content':[{'type':'input_text','text':'%2'}]"_s.arg(role, text));
    }
    QByteArray counter(int total, std::optional<int> last = {}) {
        const QString lastUsage = last ? u",'last_token_usage':{'input_tokens':%1}"_s.arg(*last) : QString();
        return line(
            "event_msg",
            u"'type':'token_count','info':{'total_token_usage':{'input_tokens':%1}%2}"_s.arg(total).arg(lastUsage));
    }
    QByteArray basedOn(const QString &rollout, int ordinal, const QString &id) {
        return line(
            "session_meta",
            u"'id':'%1','history_base':{'thread_id':'%2','end_ordinal_exclusive':%3}"_s.arg(id, rollout).arg(ordinal));
    }
    static Lines numbered(int ordinal, Lines lines) {
        for (QByteArray &each : lines)
            each.insert(1, "\"ordinal\":" + QByteArray::number(ordinal++) + ',');
        return lines;
    }
    Lines turn(const QString &name, int total) {
        return {says("user", name), says("assistant", name.toUpper()), counter(total)};
    }

private slots:
    void itemsBecomeRepliesWithTheirResultsNextToThem() {
        const LogFixture f;
        const SessionId session = f.importOne(
            {header("t"), says("developer", "rules"), line("turn_context", "'model':'gpt'"), says("user", "q"),
             line("event_msg", "'type':'user_message','message':'q'"), says("assistant", "wait"),
             line("response_item", "'type':'custom_tool_call','call_id':'c','name':'patch','input':'x'"),
             counter(10, 10), says("developer", "warning"),
             line("response_item", "'type':'custom_tool_call_output','call_id':'c','output':'ok'"),
             says("assistant", "done"), counter(30, 20)});
        QCOMPARE(f.shape(session), R"(q > wait patch {"input":"x"} > ok > warning > done)");
        QCOMPARE(f.entry(session, 1).as<Setup>()->model.id, "gpt");
        QVERIFY(f.entry(session, 1).as<Setup>()->systemText().contains("rules"));
        QCOMPARE(f.entry(session, 6).as<AssistantMessage>()->promptTokens, 20);
    }

    void aRollbackMakesABranch() {
        const LogFixture f;
        const SessionId session = f.importOne(
            {header("t"), says("user", "one"), says("assistant", "1"), says("user", "two"), says("assistant", "2"),
             line("event_msg", "'type':'thread_rolled_back','num_turns':1"), says("user", "again")});
        QCOMPARE(f.shape(session), "one > 1 > (two > 2 | again)");
    }

    void repeatedCountersAndEstimatesAreNoRequests() {
        const LogFixture f;
        f.importOne({header("t"), line("event_msg", "'type':'token_count','info':null"), counter(10, 10),
                     counter(10, 10), counter(10, 0), counter(35),
                     line("token_usage_record", "'response_id':'r','usage':{'input_tokens':7}"), counter(42, 7)});
        QCOMPARE(f.stored().requests, 3);
        QCOMPARE(f.stored().uncachedInput, 42);
    }

    void cachedTokensAreTakenOutOfTheInput() {
        const LogFixture f;
        f.importOne({header("t"),
                     line("event_msg", "'type':'token_count','info':{'total_token_usage':{'input_tokens':100,"
                                       "'cached_input_tokens':60,'cache_write_input_tokens':30,'output_tokens':5}}")});
        QCOMPARE(must(f.store.ledger().rows(1)).first().usage, (Usage{10, 60, 30, 0, 5, true}));
    }

    void onlyAnAncestorsCountsMakeACopy() {
        const LogFixture f;
        f.write(u"parent.jsonl"_s, {header("parent"), counter(100, 100)});
        f.write(u"stranger.jsonl"_s, {header("stranger"), counter(100, 100)});
        f.write(u"left.jsonl"_s, {header("left", "parent"), counter(100, 100), counter(110, 10)});
        f.write(u"right.jsonl"_s, {header("right", "parent"), counter(100, 100), counter(110, 10)});
        f.import();
        QCOMPARE(f.stored().uncachedInput, 220);
        f.write(u"grandchild.jsonl"_s,
                {header("grandchild", "left"), counter(100, 100), counter(110, 10), counter(111, 1)});
        f.import();
        QCOMPARE(f.stored().uncachedInput, 221);
        QCOMPARE(f.reportFromLogs().total.uncachedInput, 221);
    }

    void aSubAgentThatReplaysCountersWithoutTheirRecordsDoesNotPayForThem() {
        const auto record = [&](const QString &id, int tokens) {
            return line("token_usage_record", u"'response_id':'%1','usage':{'input_tokens':%2}"_s.arg(id).arg(tokens));
        };
        const Lines parent{header("parent"), record("p", 100), counter(100, 100)};
        const Lines child{header("child", "parent"), counter(100, 100), record("c", 7), counter(107, 7)};
        for (const QString &first : {u"parent.jsonl"_s, u"child.jsonl"_s, QString()}) {
            const LogFixture f;
            f.write(u"parent.jsonl"_s, parent);
            f.write(u"child.jsonl"_s, child);
            f.import(f.logs.filePath(first));
            f.import();
            QCOMPARE(f.stored().uncachedInput, 107);
            QCOMPARE(f.reportFromLogs().total.uncachedInput, 107);
        }
    }

    void aCompactionKeepsTheMessagesBesideItsSummary() {
        const LogFixture f;
        const SessionId session = f.importOne(
            {header("t"), says("user", "q"),
             line("compacted", "'message':'SUMMARY','replacement_history':[{'role':'user','content':'KEPT'},"
                               "{'role':'user','content':'SUMMARY'}]")});
        const Utf8 summary = f.entry(session, 3).as<Rewrite>()->compaction->summary;
        QCOMPARE(summary.count("SUMMARY"), 1);
        QCOMPARE(summary.count("KEPT"), 1);
    }

    void aParentThatTurnsUpLateGetsItsRequestsBack() {
        const LogFixture f;
        const Lines parent{header("parent"), says("user", "parent"), counter(100, 100)};
        f.write(u"left.jsonl"_s, {header("left", "parent"), counter(100, 100), counter(110, 10)});
        f.write(u"right.jsonl"_s, {header("right", "parent"), counter(100, 100), counter(105, 5)});
        f.import();
        QCOMPARE(f.stored().uncachedInput, 115);
        f.write(u"parent.jsonl"_s, parent);
        f.import();
        QCOMPARE(f.stored().uncachedInput, 115);
        QCOMPARE(must(f.store.ledger().totals(f.titled("parent").id)).uncachedInput, 100);
    }

    void aForkThatPointsAtItsHistoryGetsItAndDoesNotPayForIt() {
        const LogFixture f;
        Lines eldest{header("one")};
        eldest += turn("a", 100);
        eldest += turn("b", 300);
        f.write(u"archived_sessions/rollout-1-one.jsonl"_s, numbered(0, eldest));
        Lines middle{basedOn("one", 4, "two")};
        f.write(u"sessions/2026/01/01/rollout-2-two.jsonl"_s, numbered(4, middle + turn("c", 120)));
        Lines last{basedOn("two", 8, "three")};
        const QString path =
            f.write(u"sessions/2026/02/01/rollout-3-three.jsonl"_s, numbered(8, last + turn("d", 123)));

        const ImportSummary summary = f.import();
        QVERIFY(summary.problems.isEmpty());
        QStringList shapes;
        for (const SessionId session : summary.newSessions)
            shapes += u"%1: %2"_s.arg(f.shape(session)).arg(must(f.store.ledger().totals(session)).uncachedInput);
        QCOMPARE(shapes, (QStringList{"a > A > b > B: 300", "a > A > c > C: 20", "a > A > c > C > d > D: 3"}));
        QCOMPARE(f.reportFromLogs().total.uncachedInput, 323);

        const LogFixture alone;
        QCOMPARE(alone.shape(alone.import(path).newSessions.value(0)), "a > A > c > C > d > D");
    }

    void aThreadInSeveralFilesIsOneTreeInWhicheverOrderTheyCome() {
        Lines first{header("one")};
        first += turn("a", 100);
        first += turn("b", 300);
        Lines second{basedOn("one", 4, "one")};
        second += turn("c", 120);
        for (const bool newestFirst : {false, true}) {
            const LogFixture f;
            const QStringList paths{f.write(u"rollout-1-one.jsonl"_s, numbered(0, first)),
                                    f.write(u"rollout-2-one_again.jsonl"_s, numbered(4, second))};
            f.import(paths.at(newestFirst ? 1 : 0));
            f.import();
            QCOMPARE(f.shape(1), newestFirst ? "a > A > (c > C | b > B)" : "a > A > (b > B | c > C)");
            QCOMPARE(plainTextOf(f.entry(1, f.info(1).leaf)), "C");
            QCOMPARE(f.stored().uncachedInput, 320);
        }
    }

    void aHistoryThatIsMissingOrItsOwnIsNamed() {
        for (const QString &rollout : {u"gone"_s, u"one"_s}) {
            const LogFixture f;
            const Lines lines{basedOn(rollout, 4, "one")};
            f.write(u"rollout-1-one.jsonl"_s, numbered(4, lines + turn("c", 120)));
            QVERIFY(f.import().problems.value(0).message.contains(u"earlier history is left out"));
            QCOMPARE(f.shape(1), "c > C");
        }
    }

    void aSubAgentHangsUnderItsCall() {
        const LogFixture f;
        f.write(u"a.jsonl"_s,
                {header("t"), says("user", "main"),
                 line("response_item", "'type':'function_call','call_id':'c','name':'spawn_agent'"),
                 line("response_item",
                      R"('type':'function_call_output','call_id':'c','output':'{\'agent_id\':\'sub\'}')")});
        f.write(u"b.jsonl"_s,
                {line("session_meta", "'id':'sub','source':{'subagent':{'thread_spawn':{'parent_thread_id':'t'}}}"),
                 says("user", "task")});
        f.import();
        QCOMPARE(f.titled("task").caller, f.titled("main").id);
        QCOMPARE(f.titled("task").calledAt, 3);
    }

    void aCompressedFileIsReadLikeAPlainOne() {
        const LogFixture f;
        const QByteArray packed =
            PackedBlob::of(Lines{header("t"), says("user", "q"), counter(9, 9)}.join('\n')).compressed;
        f.writeBytes(u"a.jsonl.zst"_s, packed);
        f.writeBytes(u"cut.jsonl.zst"_s, packed.chopped(5));
        const ImportSummary summary = f.import();
        QCOMPARE(f.shape(summary.newSessions.value(0)), "q");
        QCOMPARE(summary.problems.size(), 1);
        QVERIFY(summary.problems.first().toString().contains(u"cut.jsonl.zst: Its zstd data is cut short"));
    }

    void aFileThatUnpacksWithoutEndIsRefused() {
        const LogFixture f;
        f.writeBytes(u"a.jsonl.zst"_s, PackedBlob::of(QByteArray(10'000'000, 'x')).compressed.repeated(10));
        QVERIFY(f.import().problems.value(0).toString().contains(u"unpacks to over 1000 times its size"));
    }
};

COPPICE_TEST(CodexLogTest)

} // namespace coppice::test

#include "codex_log_test.moc"
