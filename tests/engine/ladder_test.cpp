#include "rig/rig.h"
#include "support/test_registry.h"

#include <QRandomGenerator>
#include <QTest>

namespace coppice::test {

class LadderTest : public QObject {
    Q_OBJECT

    static void readsFile(Rig &rig, int &reads) {
        rig.model.onTurn = [&reads](const Seen &request) {
            return reads-- > 0 ? calling(request, u"read"_s, R"({"path":"a.txt"})")
                               : StrictModel::reply(request, {"Done."});
        };
    }
    static Utf8 recalled(Rig &rig, const QString &arguments) {
        rig.model.server.enqueue(chatReply({.calls = {{u"r%1"_s.arg(rig.leaf()), u"recall"_s, arguments.toUtf8()}}}));
        rig.say("Look it up.");
        return plainTextOf(*rig.entries<ToolResult>().last());
    }

private slots:
    void aLongResultIsSpilledAndRecalledInPages() {
        Rig rig({.window = 131'072});
        rig.model.server.enqueue(chatReply({.calls = {{u"c"_s, u"bash"_s, R"({"command":"seq 100000 130000"})"}}}));
        rig.say("Count.");
        const EntryId result = rig.entries<ToolResult>().last()->id;
        const Seen request = rig.model.lastTurn();
        QVERIFY(request.holds("100000") && request.holds("130000") && !request.holds("115000"));
        QVERIFY(request.holds("recall entry " + QByteArray::number(result)));

        QVERIFY(
            recalled(rig, uR"({"query":"115000"})"_s).startsWith("entry " + QByteArray::number(result) + ", page 3"));
        QVERIFY(recalled(rig, uR"({"entry":%1,"page":3})"_s.arg(result)).contains("\n115000\n"));
        QVERIFY(recalled(rig, uR"({"entry":%1,"page":9})"_s.arg(result)).contains("pages 1 to 5"));
    }

    void endlessOutputReachesTheModelAsHeadTailAndANote() {
        Rig rig({.window = 131'072});
        rig.model.server.enqueue(
            chatReply({.calls = {{u"c"_s, u"bash"_s, R"({"command":"echo START; yes","timeout":1})"}}}));
        rig.say("Run it.");
        const Text shown = blocksOf<Text>(contentOf(*rig.entries<ToolResult>().last())).first();
        QVERIFY(shown.text.startsWith("START") && shown.text.contains("left out"));
        QVERIFY(shown.text.size() < 51'200);
        QVERIFY(shown.spill && shown.spill->bytes < 32'000'000);
    }

    void recallFindsWhatWasSummarisedButNotOtherBranchesOrWhatWasLeftOut() {
        Rig rig({});
        rig.say("The gate code is osprey.");
        const EntryId fork = rig.leaf();
        rig.say("The shed code is osprey.");
        const EntryId elsewhere = rig.entries<UserMessage>().last()->id;
        rig.run(command::Send{{Text{"The safe code is osprey."}}, false, fork});
        rig.run(command::LeaveOut{rig.entries<UserMessage>().last()->id});
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        QVERIFY(!rig.model.lastTurn().holds("osprey"));

        const Utf8 found = recalled(rig, uR"({"query":"osprey"})"_s);
        QVERIFY2(found.contains("gate") && !found.contains("shed") && !found.contains("safe"), found);
        QVERIFY(recalled(rig, uR"({"entry":%1})"_s.arg(elsewhere)).contains("no entry"));
    }

    void smallResultsAreLeftAloneAndLargeOnesPrunedInAFewBatches_data() {
        QTest::addColumn<qint64>("window");
        QTest::newRow("128k") << qint64{131'072};
        QTest::newRow("1M") << qint64{1'000'000};
    }
    void smallResultsAreLeftAloneAndLargeOnesPrunedInAFewBatches() {
        QFETCH(qint64, window);
        Rig rig({.window = window, .settings = {u"prices=3,15,0.3,3.75"_s}});
        int reads = 60;
        readsFile(rig, reads);
        rig.writeFile(u"a.txt"_s, prose(200));
        rig.say("Small ones.");
        QVERIFY(rig.entries<Rewrite>().isEmpty());

        reads = 60;
        rig.writeFile(u"a.txt"_s, prose(8192));
        rig.say("Large ones.");
        QVERIFY(!rig.entries<Rewrite>().isEmpty() && rig.entries<Rewrite>().size() <= 3);
        QVERIFY(rig.model.requests(Purpose::Summary).isEmpty());
        qsizetype pruned = 0;
        for (const Seen &request : rig.model.requests(Purpose::Turn))
            QVERIFY(request.count("[Pruned") >= std::exchange(pruned, request.count("[Pruned")));
        QVERIFY(pruned >= 15);

        const EntryId first = rig.entries<Rewrite>().first()->as<Rewrite>()->replacements.first().entry;
        QCOMPARE(recalled(rig, uR"({"entry":%1})"_s.arg(first)), prose(8192));
    }

    void aTailThatCannotFitIsTrimmed() {
        Rig rig({});
        rig.writeFile(u"a.txt"_s, "HEAD " + prose(2700) + "TAIL");
        Answer many;
        for (int call = 0; call < 12; ++call)
            many.calls += {u"c%1"_s.arg(call), u"read"_s, R"({"path":"a.txt"})"};
        rig.model.server.enqueue(chatReply(many));
        rig.say("Read it all at once.");
        QCOMPARE(rig.entries<Rewrite>().first()->as<Rewrite>()->replacements.first().reason,
                 Replacement::Reason::Trimmed);
        QCOMPARE(rig.model.lastTurn().count("HEAD"), 12);
        QCOMPARE(rig.model.lastTurn().count("TAIL"), 12);
        QCOMPARE(rig.model.refusals, QStringList());
    }

    void aStepThatFillsTheWindowByItselfIsTrimmed_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QByteArray>("reasoning");
        QTest::newRow("a long file") << prose(25'000) << QByteArray();
        QTest::newRow("long reasoning") << prose(20) << prose(25'000);
    }
    void aStepThatFillsTheWindowByItselfIsTrimmed() {
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, reasoning);
        Rig rig({});
        const Utf8 arguments = Utf8(R"({"path":"a.txt","content":"%1"})").replace("%1", content);
        rig.model.server.enqueue(
            chatReply({.calls = {{u"c"_s, u"write"_s, arguments}}, .reasoning = reasoning, .pieceSize = 4000}));
        rig.say("Write it.");
        QVERIFY2(rig.all<event::Failed>().isEmpty(), qPrintable(rig.warnings()));
        QVERIFY(!rig.entries<Rewrite>().isEmpty());
        QVERIFY(rig.model.lastTurn().holds("a.txt"));
        QCOMPARE(rig.readFile(u"a.txt"_s), content);
        QCOMPARE(rig.model.refusals, QStringList());
    }

    void noMoreIsTrimmedThanNeedBe() {
        Rig rig({});
        rig.say("Hello.");
        rig.model.server.enqueue(ScriptedReply::error(400, u"Not now."_s));
        rig.say(prose(15'000));
        rig.say(prose(15'000, 2));
        QCOMPARE(rig.entries<Rewrite>().size(), 1);
        QVERIFY(rig.model.lastTurn().holds(prose(15'000, 2)));
    }

    void aPinnedMessageIsNotTrimmed() {
        Rig rig({});
        rig.model.server.enqueue(ScriptedReply::error(400, u"Not now."_s));
        rig.say(prose(14'000));
        rig.start(command::Pin{rig.entries<UserMessage>().last()->id});
        rig.say(prose(14'000, 2));
        QCOMPARE(rig.entries<Rewrite>().size(), 1);
        QVERIFY(rig.model.lastTurn().holds(prose(14'000)));
    }

    void instructionsThatFillTheWindowEndInAStopThatNamesThem() {
        Rig rig({.systemPrompt = prose(21'000)});
        rig.chatUntil([&] { return !rig.all<event::Failed>().isEmpty(); });
        rig.say("continue");
        const Error error = rig.all<event::Failed>().last().error;
        QCOMPARE(error.code, ErrorCode::NoRoom);
        QVERIFY2(error.message.contains(QRegularExpression(uR"(system prompt \(\d{4} tokens)"_s)),
                 qPrintable(error.message));
        QVERIFY(rig.model.requests(Purpose::Summary).size() <= 2);
        QCOMPARE(rig.model.refusals, QStringList());
    }

    void aSummaryThatTheServerFindsTooLongIsWrittenInPieces() {
        Rig rig({.window = 32'768, .settings = {u"context.timing=blocking"_s}});
        QByteArray read;
        rig.model.onSummary = [&](const Seen &request) {
            if (request.tokens > 9000)
                return ScriptedReply::error(400, u"Your input exceeds the context window of this model."_s);
            read += request.parts.join();
            return StrictModel::reply(request, {StrictModel::goodSummary()});
        };
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        QCOMPARE(rig.compactions().first().method, Compaction::Method::Serialised);
        for (int document = 1; document <= rig.pasted; ++document) {
            const QByteArray mark = "DOC-" + QByteArray::number(document) + '.';
            QVERIFY2(read.contains(mark) != rig.model.lastTurn().holds(mark), mark);
        }
        QVERIFY(read.contains("THE-SUMMARY"));
        QVERIFY(!rig.warnings().isEmpty() && rig.all<event::Failed>().isEmpty());
    }

    void aSmallerWindowThanWasClaimedIsSurvived_data() {
        QTest::addColumn<bool>("named");
        QTest::newRow("the server names it") << true;
        QTest::newRow("it does not") << false;
    }
    void aSmallerWindowThanWasClaimedIsSurvived() {
        QFETCH(bool, named);
        Rig rig({.adjust = [](Model &model) {
            model.contextWindow = 32'768;
            model.maxOutput = 512;
        }});
        rig.model.namesItsWindow = named;
        rig.chatUntil([&] { return rig.compactions().size() == 2; });
        QVERIFY2(rig.all<event::Failed>().isEmpty(), qPrintable(rig.warnings()));
        QVERIFY(rig.model.refusals.size() <= (named ? 1 : 2));
    }

    void denseTextNeverOverflows_data() {
        QTest::addColumn<qint64>("window");
        QTest::addColumn<QByteArray>("unit");
        QTest::addColumn<double>("tokensPerByte");
        QByteArray noise(300, 0);
        QRandomGenerator dice(1);
        std::ranges::generate(noise, [&] { return static_cast<char>(dice.generate()); });
        for (const qint64 window : {4096, 32'768}) {
            QTest::addRow("CJK %lld", window) << window << u"萌芽更新は森を若く保つ。"_s.toUtf8() << 0.45;
            QTest::addRow("base64 %lld", window) << window << noise.toBase64() << 0.75;
            QTest::addRow("minified %lld", window) << window << QByteArray("{a:[12,7],b:0.5,c:{}},") << 0.7;
        }
    }
    void denseTextNeverOverflows() {
        QFETCH(qint64, window);
        QFETCH(QByteArray, unit);
        QFETCH(double, tokensPerByte);
        Rig rig({.window = window});
        rig.model.countTokens = [&](const QByteArray &text) {
            const qsizetype dense = text.count(unit) * unit.size();
            return static_cast<qint64>(static_cast<double>(dense) * tokensPerByte) + (text.size() - dense) / 4;
        };
        rig.say("Some plain words first. " + prose(window / 2));
        for (const int percent : {30, 10, 45, 20, 60, 5, 35, 150, 25}) {
            rig.say(unit.repeated(static_cast<qsizetype>(window * percent / 100.0 / tokensPerByte / unit.size()) + 1));
            rig.pause();
        }
        QCOMPARE(rig.model.refusals, QStringList());
        QVERIFY2(rig.all<event::Failed>().isEmpty(), qPrintable(rig.warnings()));
    }

    void aPasteLargerThanTheWindowIsStoredWholeAndCanBeRecalled() {
        Rig rig({});
        rig.say("What is the code? " + prose(50'000) + "The code is osprey. " + prose(50'000, 2));
        QVERIFY(rig.model.lastTurn().holds("What is the code?") && !rig.model.lastTurn().holds("osprey"));
        QVERIFY(recalled(rig, uR"({"query":"osprey"})"_s).contains("The code is osprey"));
    }

    void aModelWithoutToolsReadsSuchAPasteInPieces_data() {
        QTest::addColumn<bool>("known");
        QTest::newRow("known beforehand") << true;
        QTest::newRow("told by the server") << false;
    }
    void aModelWithoutToolsReadsSuchAPasteInPieces() {
        QFETCH(bool, known);
        Rig rig({.adjust = [known](Model &model) { model.callsTools = !known; }});
        if (!known)
            rig.model.server.enqueue(ScriptedReply::error(400, u"scripted does not support tools"_s));
        rig.model.onSummary = [](const Seen &request) {
            return StrictModel::reply(request, {request.holds("osprey") ? "The code is osprey." : "Nothing yet."});
        };
        rig.say("What is the code? " + prose(50'000) + "osprey " + prose(50'000, 2));
        QVERIFY(rig.model.requests(Purpose::Summary).size() >= 4);
        QVERIFY(rig.model.lastTurn().holds("The code is osprey."));
        QCOMPARE(rig.model.refusals, QStringList());

        rig.run(command::LeaveOut{rig.entries<UserMessage>().first()->id});
        rig.say("Forget it.");
        QVERIFY(!rig.model.lastTurn().holds("osprey"));
    }

    void notesOnAPieceThatAreCutOffAreNotPassedOffAsWhole() {
        Rig rig({.adjust = [](Model &model) { model.callsTools = false; }});
        rig.model.onSummary = [](const Seen &request) {
            return StrictModel::reply(request, {.text = "The code is", .cutOff = true});
        };
        rig.say(prose(100'000));
        QVERIFY(!rig.model.lastTurn().holds("The code is"));
        QVERIFY(rig.warnings().contains(u"only the start and the end"));
    }

    void recallGivesFirstWhatHasLeftTheContextAndTheRestInPages() {
        Rig rig({});
        rig.say("The deploy port is 48213.");
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        for (int mention = 0; mention < 14; ++mention)
            rig.say("Mind the deploy port.");
        const Utf8 found = recalled(rig, uR"({"query":"deploy port"})"_s);
        QVERIFY2(found.contains("48213") && found.contains("[Page 1 of "), found);
        QVERIFY(recalled(rig, uR"({"query":"deploy port","page":2})"_s).contains("[Page 2 of "));
    }

    void recallCountsTheMiddleOfASpillAsOutOfSight() {
        Rig rig({.window = 131'072});
        rig.model.server.enqueue(chatReply({.calls = {{u"c"_s, u"bash"_s, R"({"command":"seq 100000 130000"})"}}}));
        rig.say("Count.");
        const EntryId spilled = rig.entries<ToolResult>().last()->id;
        rig.say("Was 115000 among them?");
        QVERIFY(recalled(rig, uR"({"query":"115000"})"_s).startsWith("entry " + QByteArray::number(spilled) + ','));
    }
};

COPPICE_TEST(LadderTest)

} // namespace coppice::test

#include "ladder_test.moc"
