#include "context/cuts.h"
#include "context/projection.h"
#include "context/shortening.h"
#include "support/test_registry.h"

#include <QRandomGenerator>
#include <QTest>

namespace coppice::test {

class ContextTest : public QObject {
    Q_OBJECT

    struct Path {
        QList<EntryPtr> entries;
        Tree tree;
        Context context;

        Path() { add(Setup{.model = {.id = u"a"_s, .contextWindow = 8192}, .system = {{u"system"_s, "Be brief."}}}); }
        EntryId add(const Body &body) {
            const EntryId id = entries.size() + 1;
            entries += std::make_shared<const Entry>(Entry{id, id - 1, 0, body});
            tree.add(Node::of(*entries.last()));
            context.append(*entries.last());
            return id;
        }
        EntryId user(const Utf8 &text) { return add(UserMessage{{Text{text}}}); }
        EntryId reply(const Blocks &blocks) { return add(AssistantMessage{blocks, context.setup().model.id}); }
        EntryId call(const QString &id) { return reply({ToolCall{id, u"read"_s, "{}"}}); }
        EntryId result(const QString &id, const Utf8 &text = "out") {
            return add(ToolResult{id, u"read"_s, {Text{text}}});
        }
        void compact(EntryId firstKept) {
            add(Rewrite{.compaction = Compaction{.summary = "S", .firstKept = firstKept}});
        }
        void switchTo(const QString &model) {
            Setup setup = context.setup();
            setup.model.id = model;
            add(setup);
        }
        // One letter a message: u, a or t.
        QByteArray roles() const {
            QByteArray letters;
            for (const Message &message : context.prompt().messages)
                letters += "uat"[static_cast<int>(message.role)];
            return letters;
        }
        qsizetype thoughts() const {
            qsizetype count = 0;
            for (const Message &message : context.prompt().messages)
                count += blocksOf<Reasoning>(message.blocks).size();
            return count;
        }
    };

private slots:
    void anOpenCallIsClosedAndAStrayResultBecomesText() {
        Path path;
        path.user("go");
        path.reply({ToolCall{u"1"_s, u"read"_s, "{}"}, ToolCall{u"2"_s, u"read"_s, "{oops"}});
        path.result(u"9"_s);
        path.result(u"2"_s);
        path.user("next");
        QCOMPARE(path.roles(), "uattuu");
        QCOMPARE(blocksOf<ToolCall>(path.context.prompt().messages.at(1).blocks).last().arguments, "{}");
    }

    void aCompactionBetweenACallAndItsResultLeavesWholePairsAndOneSummary() {
        Path path;
        path.user("go");
        const EntryId call = path.call(u"1"_s);
        path.compact(call);
        const EntryId result = path.result(u"1"_s);
        path.reply({Text{"done"}});
        path.compact(call);
        QCOMPARE(path.roles(), "uata");
        path.compact(result); // as only an imported log would
        QCOMPARE(path.roles(), "uua");
    }

    void failedRepliesAreNotSentAgainAndStoppedOnesOnlyAsText() {
        Path path;
        path.user("go");
        path.add(AssistantMessage{{Text{"half"}}, u"a"_s, Outcome::Failed});
        path.add(AssistantMessage{{Reasoning{"hm"}, Text{"seen"}}, u"a"_s, Outcome::Stopped});
        path.reply({Reasoning{"only thought"}, Text{" "}});
        QCOMPARE(path.roles(), "ua");
        QCOMPARE(path.context.prompt().messages.last().blocks, Blocks{Text{"seen"}});
    }

    void reasoningIsShownOnlyToItsAuthorWhoGetsItsPrefixBack() {
        Path path;
        path.user("go");
        path.reply({Reasoning{"hm", {"\"sig\""}, true}, Text{"yes"}});
        const Prompt original = path.context.prompt();
        path.switchTo(u"b"_s);
        QCOMPARE(path.thoughts(), 0);
        path.switchTo(u"a"_s);
        QVERIFY(path.context.prompt() == original);
    }

    void aRewriteDropsSignedReasoningForGoodAndKeepsThePlainKind() {
        Path path;
        const EntryId first = path.user("go");
        path.reply({Reasoning{"signed", {"\"sig\""}, true}, Text{"yes"}});
        path.reply({Reasoning{"plain"}, Text{"yes"}});
        path.add(Rewrite{{leftOut(first)}});
        QCOMPARE(path.thoughts(), 1);
        path.reply({Reasoning{"signed", {"\"sig\""}, true}, Text{"yes"}});
        QCOMPARE(path.thoughts(), 2);
    }

    void theSizeIsTheReportedCountPlusAnEstimateOfWhatCameSince() {
        Path path;
        path.user(QByteArray("word ").repeated(1000));
        const qint64 estimated = path.context.tokens();
        path.add(AssistantMessage{.blocks = {Text{"ok"}}, .model = u"a"_s, .promptTokens = 2 * estimated});
        QCOMPARE(path.context.tokens() - path.context.unconfirmedTokens(), 2 * estimated);
        path.user(QByteArray("word ").repeated(1000));
        QVERIFY(qAbs(path.context.tokens() - 4 * estimated) < 40);
    }

    void cutsNeverPartACallFromItsResultNorDropWhatIsUnanswered() {
        Path path;
        path.user("go");
        for (int step = 0; step < 6; ++step) {
            path.call(QString::number(step));
            path.result(QString::number(step), QByteArray("word ").repeated(100));
        }
        const Budget budget = Budget::of(path.context.setup().model, {});
        for (qint64 tail = 0; tail < 800; tail += 25) {
            const EntryId first = firstOfTail(path.context, budget, tail);
            QCOMPARE(path.tree.find(first)->kind, Kind::Assistant);
            QVERIFY(path.context.tokensFrom(first) >= tail);
            QCOMPARE(openRequestAt(path.context, first).text, "go");
        }
    }

    void aProjectionEqualsTheWholeFoldAndLoadsNothingThatWasSummarised() {
        for (quint32 seed = 0; seed < 200; ++seed) {
            QRandomGenerator dice(seed);
            Path path;
            EntryId firstKept = noEntry;
            for (int step = 0; step < 40; ++step) {
                const QString id = QString::number(dice.bounded(3));
                const int roll = dice.bounded(12);
                if (roll < 3)
                    path.user("text");
                else if (roll < 6)
                    path.reply({Reasoning{"hm", {}, dice.bounded(2) == 0}, ToolCall{id, u"read"_s, "{}"}});
                else if (roll < 9)
                    path.result(id);
                else if (roll == 9)
                    path.switchTo(id);
                else if (roll == 10)
                    path.add(Rewrite{{leftOut(1 + dice.bounded(path.entries.size()))}});
                else
                    path.compact(firstKept += dice.bounded(path.entries.size() + 2 - firstKept));
            }
            bool readTooMuch = false;
            const auto projected = project(path.tree, path.entries.size(), [&](const QList<EntryId> &ids) {
                QList<EntryPtr> found;
                for (const EntryId id : ids) {
                    found += path.entries.at(id - 1);
                    readTooMuch = readTooMuch || (id < firstKept && found.last()->kind() != Kind::Setup);
                }
                return found;
            });
            QVERIFY2(projected->prompt() == path.context.prompt() && !readTooMuch, QByteArray::number(seed));
        }
    }
};

COPPICE_TEST(ContextTest)

} // namespace coppice::test

#include "context_test.moc"
