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
