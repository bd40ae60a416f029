#include "provider_fixture.h"
#include "providers/services.h"
#include "providers/wire/server_errors.h"
#include "support/test_registry.h"

namespace coppice::test {

// Every test runs once for each wire format.
class ConformanceTest : public QObject {
    Q_OBJECT

    const Answer m_answer{.text = "Café 漢字 😀, and \"quotes\".\nNext line.",
                          .calls = {{"call_a", "read", R"({"z":1.0,"a":123456789012345678901234567890})"},
                                    {"call_b", "read", R"({"path":"é"})"}},
                          .reasoning = "Let me think about it first.",
                          .promptTokens = 900,
                          .outputTokens = 40,
                          .pieceSize = 12};
    QString m_api;

    ScriptedReply scripted(const Answer &answer) const {
        const QMap<QString, ScriptedReply (*)(const Answer &)> builders{{api::completions, chatReply},
                                                                        {api::messages, messagesReply},
                                                                        {api::responses, responsesReply},
                                                                        {api::ollama, ollamaReply}};
        return builders[m_api](answer);
    }

    Model model(const ScriptedServer *server = nullptr) const {
        Model made = server ? server->model() : modelOf("custom", m_api);
        made.api = m_api;
        return made;
    }

    bool holdsTheAnswer(const Reply &reply) const {
        QList<ToolCall> calls = blocksOf<ToolCall>(reply.blocks);
        for (ToolCall &call : calls)
            call.opaque = {};
        return !reply.error && !reply.cutOff && textOf(reply.blocks) == m_answer.text && calls == m_answer.calls &&
               blocksOf<Reasoning>(reply.blocks).value(0).text == m_answer.reasoning;
    }

    QList<Message> history() const {
        const Image image{"image/png", "pixels"};
        return {{.role = Role::User, .blocks = {Text{"Look"}, image}},
                modelSays(replyIn(scripted(m_answer).body(), model()).blocks),
                resultOf("call_a", {}),
                resultOf("call_b", {Text{"A picture"}, Image{"image/png", "other pixels"}}),
                modelSays({Text{"Done."}}),
                userSays("Thanks")};
    }

    // The request with neither its cache markers nor what follows its last message.
    static QByteArray promptBytes(const Request &request) {
        QByteArray body = requestBody(request).replace(R"(,"cache_control":{"type":"ephemeral"})", "");
        for (const char *firstParameter : {R"(],"include":)", R"(],"keep_alive":)", R"(],"max_tokens":)"})
            if (body.contains(firstParameter))
                return body.left(body.indexOf(firstParameter));
        return body;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("api");
        for (const WireFormat &format : wireFormats())
            QTest::newRow(qPrintable(format.api)) << format.api;
    }

    void init() {
        QFETCH_GLOBAL(QString, api);
        m_api = api;
    }

    void aReplyArrivesWholeOverTheNetwork() {
        ClientFixture fixture;
        fixture.server.enqueue(scripted(m_answer).splitEvery(7));
        const Reply reply = fixture.send(requestTo(model(&fixture.server)));
        QVERIFY2(holdsTheAnswer(reply), qPrintable(errorOf(reply).message));
        QCOMPARE(reply.usage, (Usage{.uncachedInput = 900, .output = 40}));
        QVERIFY(reply.accepted && reply.timings.firstToken && reply.timings.startedAt > 0);

        Utf8 shown;
        for (const Delta &delta : std::as_const(fixture.deltas))
            shown += delta.kind == Delta::Kind::Text ? delta.text : Utf8();
        QCOMPARE(shown, m_answer.text);
        const QMap<QString, QByteArray> paths{{api::completions, "/v1/chat/completions"},
                                              {api::messages, "/v1/messages"},
                                              {api::responses, "/v1/responses"},
                                              {api::ollama, "/api/chat"}};
        QCOMPARE(fixture.server.requests().first().path, paths[m_api]);
    }

    void aStreamMayBeSplitAtEveryByteAndEndItsLinesAnyWay() {
        const Request request = requestTo(model());
        for (const char *lineEnd : {"\n", "\r\n", "\r"}) {
            const QByteArray body = scripted(m_answer).body().replace("\n", lineEnd).trimmed();
            ReplyReader byteByByte(request);
            for (qsizetype at = 0; at < body.size(); ++at) {
                byteByByte.feed(body.mid(at, 1));
                if (lineEnd[1] == '\0')
                    continue;
                ReplyReader inTwo(request);
                inTwo.feed(body.left(at));
                inTwo.feed(body.mid(at));
                QVERIFY2(holdsTheAnswer(inTwo.finish()), QByteArray::number(at));
            }
            QVERIFY(holdsTheAnswer(byteByByte.finish()));
        }
    }

    void keepAlivesAndUnknownEventsAreIgnored() {
        const QByteArray noise =
            m_api == api::ollama ? "\n{\"new\":1}\n" : ": ping\n\nevent: new\ndata: {\"new\":1}\n\n";
        QVERIFY(holdsTheAnswer(replyIn(noise + scripted(m_answer).pieces.mid(1).join(noise), model())));
    }

    void aCutAtAnyByteFailsOrLeavesTheWholeAnswer() {
        const QByteArray body = scripted(m_answer).body();
        for (qsizetype at = 0; at < body.size(); ++at) {
            const Reply reply = replyIn(body.left(at), model());
            QVERIFY2(holdsTheAnswer(reply) || (errorOf(reply).code == ErrorCode::CutStream && reply.retryable),
                     QByteArray::number(at));
        }
    }

    void aCutAtEachEventIsOneRequestAndCanBeRetried() {
        ClientFixture fixture;
        const ScriptedReply whole = scripted(m_answer);
        // Chat Completions has said all by its finish reason, which the usage and [DONE] follow.
        const qsizetype needed = whole.pieces.size() - (m_api == api::completions ? 2 : 0);
        for (qsizetype pieces = 0; pieces < needed; ++pieces) {
            fixture.server.enqueue(whole.cutAfter(pieces));
            const Reply reply = fixture.send(requestTo(model(&fixture.server)));
            QCOMPARE(errorOf(reply).code, ErrorCode::CutStream);
            QVERIFY(retryDelay(reply, 1) && m_answer.text.startsWith(textOf(reply.blocks)));
            QCOMPARE(fixture.server.requests().size(), pieces + 1);
        }
    }

    void anErrorAtEachEventIsReportedInTheServersWords() {
        const QMap<QString, QByteArrayList> errors{
            {api::completions, {"data: {\"error\":{\"message\":\"Out of GPUs\"}}\n\n"}},
            {api::messages,
             {"event: error\ndata: {\"type\":\"error\",\"error\":{\"message\":\"Out of GPUs\"}}\n\n",
              "event: error\ndata: {\"code\":500,\"message\":\"Out of GPUs\"}\n\n"}},
            {api::responses,
             {"data: {\"type\":\"error\",\"message\":\"Out of GPUs\"}\n\n",
              "data: {\"type\":\"response.failed\",\"response\":{\"error\":{\"message\":\"Out of GPUs\"}}}\n\n"}},
            {api::ollama, {"{\"error\":\"Out of GPUs\"}\n"}}};
        const QByteArrayList events = scripted(m_answer).pieces.mid(1);
        for (const QByteArray &error : errors[m_api]) {
            for (qsizetype at = 0; at < events.size(); ++at) {
                const Reply reply = replyIn(events.mid(0, at).join() + error + events.mid(at).join(), model());
                VERIFY_CONTAINS(errorOf(reply).message, u": Out of GPUs.");
                QVERIFY(errorOf(reply).code == ErrorCode::ServerFault && reply.retryable);
            }
        }
    }

    void aGarbledEventIsNeverSkipped() {
        QByteArrayList events = scripted(m_answer).pieces.mid(1);
        events[3] = events[3].left(events[3].lastIndexOf('}')) + "\n\n";
        QCOMPARE(errorOf(replyIn(events.join(), model())).code, ErrorCode::BadReply);
    }

    void aReplyThatUsedItsCapIsCutOffWhateverTheServerSays() {
        QVERIFY(replyIn(scripted({.text = "Half a wo", .cutOff = true}).body(), model()).cutOff);
        QVERIFY(
            replyIn(scripted({.text = "Half a wo", .promptTokens = 9, .outputTokens = 1000}).body(), model()).cutOff);
    }

    void aFullWindowWithNoOutputIsAnOverflow() {
        const Answer nothing{.promptTokens = 131'000, .cutOff = true};
        QCOMPARE(errorOf(replyIn(scripted(nothing).body(), model())).code, ErrorCode::Overflow);
    }

    void callsWithoutIdsOrArgumentsAreCompleted() {
        const Utf8 none = m_api == api::ollama ? "{}" : "";
        const Reply reply =
            replyIn(scripted({.calls = {{"", "read", none}, {"", "read", "{\"a\":1}"}}}).body(), model());
        const QList<ToolCall> calls = blocksOf<ToolCall>(reply.blocks);
        QCOMPARE(calls.size(), 2);
        QVERIFY(!calls[0].id.isEmpty() && calls[0].id != calls[1].id);
        QCOMPARE(calls[0].arguments, "{}");
    }

    void historyIsReplayedWithItsRawArgumentsReasoningAndImages() {
        const QByteArray body = requestBody(requestTo(model(), history()));
        QVERIFY(!objectOf(body).isEmpty() && !body.contains("null"));
        for (const QByteArray &part : {m_answer.reasoning, "1.0,"_ba, "123456789012345678901234567890"_ba,
                                       "(no output)"_ba, "pixels"_ba.toBase64(), "other pixels"_ba.toBase64()})
            VERIFY_CONTAINS(body, part);
        QCOMPARE(body.contains("scripted-signature"), m_api == api::messages || m_api == api::responses);
    }

    void aModelThatCannotSeeIsSentNoImage() {
        Model blind = model();
        blind.seesImages = false;
        QVERIFY(!requestBody(requestTo(blind, history())).contains("pixels"_ba.toBase64()));
    }

    void whatAnotherFormatReceivedIsNeverSentBack() {
        for (const WireFormat &other : wireFormats())
            QVERIFY(other.api == m_api ||
                    !requestBody(requestTo(modelOf("custom", other.api), history())).contains("scripted-signature"));
    }

    void turnsSummariesAndWarmUpsShareTheirLeadingBytes() {
        const QList<Message> all = history();
        for (const qsizetype count : {1, 4, 6}) {
            const QByteArray turn = promptBytes(requestTo(model(), all.mid(0, count)));
            QVERIFY(promptBytes(requestTo(model(), all)).startsWith(turn));
            QCOMPARE(promptBytes(requestTo(model(), all.mid(0, count), Purpose::WarmUp)), turn);
            Request summary = requestTo(model(), all.mid(0, count) << userSays("Summarise."), Purpose::Summary);
            summary.reusedMessages = count;
            QVERIFY(promptBytes(summary).startsWith(turn));
        }
    }

    void aSummaryChangesNoParameterButTheCap() {
        Request turn = requestTo(model(), history());
        turn.prompt.setup.generation = {.thinking = "low", .temperature = 0.5};
        turn.maxOutput = 9000;
        Request summary = turn;
        summary.purpose = Purpose::Summary;
        summary.maxOutput = 8000;
        QCOMPARE(requestBody(summary).replace(":8000", ":9000"), requestBody(turn));
    }

    void extraJsonJoinsReplacesAndRemovesParameters() {
        Request request = requestTo(model());
        request.prompt.setup.generation = {.temperature = 0.5,
                                           .extra = {R"({"seed":7,"temperature":1,"stream_options":null})"}};
        const QByteArray body = requestBody(request);
        QCOMPARE(objectOf(body).value("seed"), 7);
        QCOMPARE(objectOf(body).value("temperature"), 1);
        QVERIFY(!body.contains("stream_options"));
    }
};

COPPICE_TEST(ConformanceTest)

} // namespace coppice::test

#include "conformance_test.moc"
