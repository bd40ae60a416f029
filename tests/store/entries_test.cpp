#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice {

using test::must;

class EntriesTest : public QObject {
    Q_OBJECT

private slots:
    void whatWasAppendedIsThereAfterReopening() {
        const test::TemporaryStore t;
        const Setup setup{.model = {.id = u"m"_s}, .tools = {{u"read"_s, "Reads.", {R"({"b":1.0, "a":2})"}}}};
        t.add(setup);
        const EntryId question = t.say("why?");
        t.add(AssistantMessage{.blocks = {ToolCall{u"c"_s, u"read"_s, "{"}}, .outcome = Outcome::Stopped});
        const EntryId other = t.say("or so?", question);

        const Store again = must(Store::open(t.file));
        const Tree tree = must(again.entries().tree(t.session));
        QCOMPARE(tree.childrenOf(question), (QList<EntryId>{3, other}));
        const QList<EntryPtr> entries = must(again.entries().load(t.session, {3, 1}));
        QVERIFY(*tree.find(3) == Node::of(*entries[0]));
        QVERIFY(*entries[1]->as<Setup>() == setup);
        QCOMPARE(must(again.sessions().find(t.session)).leaf, other);
    }

    void aSpillIsKeptWhole() {
        const test::TemporaryStore t;
        const Utf8 whole = Utf8("a line of output\n").repeated(100'000);
        const Spill spill{Hash::of(whole), whole.size()};
        t.add(ToolResult{.blocks = {Text{"a line…", spill}}}, {}, {whole});
        QCOMPARE(must(t.store.entries().spilled(spill)), whole);
        QCOMPARE(t.store.entries().spilled({Hash::of("other")}).error().code, ErrorCode::NotFound);
    }

    void aSecondWriterCannotInterleave() {
        const test::TemporaryStore t;
        const Store second = must(Store::open(t.file));
        t.say("first");
        QCOMPARE(second.entries().append(t.session, {1, noEntry, 0, UserMessage{}}).error().code, ErrorCode::Locked);
    }

    void aBatchWithAnOrphanLeavesNothingBehind() {
        const test::TemporaryStore t;
        const QList batch{PackedEntry::of({1, noEntry, 0, UserMessage{}}), PackedEntry::of({3, 2, 0, UserMessage{}})};
        QCOMPARE(t.store.entries().append(t.session, batch).error().code, ErrorCode::NotFound);
        QVERIFY(must(t.store.entries().tree(t.session)).nodes().isEmpty());
        QCOMPARE(t.say("goes on"), 1);
    }

    void anIdNeverReachesIntoAnotherSession() {
        test::TemporaryStore t;
        const SessionId first = t.session;
        t.session = must(t.store.sessions().create(QString()));
        t.say("private");
        QCOMPARE(t.store.entries().load(first, {(1 << 24) + 1}).error().code, ErrorCode::NotFound);
    }

    void previewsAreOneLine() {
        const test::TemporaryStore t;
        t.say("two\nlines");
        t.add(AssistantMessage{{ToolCall{u"c"_s, u"bash"_s, R"({"timeout":1,"command":"ls -l"})"}}});
        t.add(ToolResult{u"c"_s, u"bash"_s, {Text{"total 0\n"}}});
        QCOMPARE(must(t.store.entries().previews(t.session, {1, 2, 3})),
                 (QStringList{u"two lines"_s, u"bash ls -l"_s, u"bash: total 0"_s}));
    }

    void preparedRewritesAndFactsComeAndGo() {
        const test::TemporaryStore t;
        const Rewrite rewrite{.compaction = Compaction{.summary = "so far"}, .tokensBefore = 9};
        must(t.store.preparedRewrites().put(t.session, 4, rewrite));
        QVERIFY(must(t.store.preparedRewrites().of(t.session)).value(4) == rewrite);
        must(t.store.preparedRewrites().drop(t.session, 4));
        QVERIFY(must(t.store.preparedRewrites().of(t.session)).isEmpty());

        must(t.store.facts().put(u"k"_s, "v"));
        QCOMPARE(must(t.store.facts().get(u"k"_s)), "v");
        must(t.store.facts().put(u"k"_s, {}));
        QVERIFY(must(t.store.facts().get(u"k"_s)).isEmpty());
    }

    void whatCouldNotBeReadBackIsNotWritten() {
        const test::TemporaryStore t;
        PackedEntry huge = PackedEntry::of({1, noEntry, 1, Setup()}, {});
        huge.body.compressed = QByteArray::fromHex("28b52ffd a0 00000040"); // zstd's header for 1 GiB
        QCOMPARE(t.store.entries().append(t.session, {huge}).error().message, u"An entry may have 900 MB.");
    }
};

COPPICE_TEST(EntriesTest)

} // namespace coppice

#include "entries_test.moc"
