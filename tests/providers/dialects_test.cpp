#include "provider_fixture.h"
#include "providers/services.h"
#include "support/needs.h"
#include "support/test_registry.h"

namespace coppice::test {

// What single services send, or want to be sent.
class DialectsTest : public QObject {
    Q_OBJECT

    static QByteArray chatStream(const QByteArrayList &deltas, const QByteArray &last = {}) {
        QByteArray body;
        for (const QByteArray &delta : deltas)
            body += R"(data: {"choices":[{"delta":)" + delta + "}]}\n\n";
        return body + R"(data: {"choices":[{"finish_reason":"stop"}]})" + "\n\ndata: {\"choices\":[]" + last +
               "}\n\ndata: [DONE]\n\n";
    }

    static QJsonObject sent(const Model &model, const QList<Message> &messages, Purpose purpose = Purpose::Turn,
                            const Generation &generation = {}) {
        Request request = requestTo(model, messages, purpose);
        request.prompt.setup.generation = generation;
        return objectOf(requestBody(request));
    }

    static bool includes(const QJsonObject &body, const QByteArray &members) {
        const QJsonObject wanted = objectOf(members);
        return !wanted.isEmpty() && std::ranges::all_of(wanted.keys(), [&](const QString &key) {
            return wanted[key].isNull() ? !body.contains(key) : body[key] == wanted[key];
        });
    }

    static QList<Message> toolRound(const Blocks &reply) {
        return {userSays("Go"), modelSays(reply), resultOf(blocksOf<ToolCall>(reply).value(0).id, {Text{"ok"}})};
    }

    const QList<Message> m_answered{userSays("Hello"), modelSays({Text{"Hi"}})};

private slots:
    void usageBecomesDisjointCounts() {
        const auto chat = [](const QByteArray &last) {
            return replyIn(chatStream({}, last), modelOf("custom", api::completions)).usage;
        };
        QCOMPARE(chat(R"(,"usage":{"prompt_tokens":100,"completion_tokens":5,"prompt_cache_hit_tokens":64})"),
                 (Usage{36, 64, 0, 0, 5, true}));
        QCOMPARE(chat(R"(,"usage":{"prompt_tokens":100,"completion_tokens":5},"timings":{"cache_n":0})"),
                 (Usage{100, 0, 0, 0, 5, true}));
        QCOMPARE(chat(R"(,"usage":{"prompt_tokens":100,"completion_tokens":5,"total_tokens":140})"),
                 (Usage{100, 0, 0, 0, 40, false}));
        QCOMPARE(chat(R"(,"usage":{"prompt_tokens":100,"cost":0.25,"is_byok":true,)"
                      R"("cost_details":{"upstream_inference_cost":0.5},)"
                      R"("prompt_tokens_details":{"cached_tokens":60,"cache_write_tokens":30}})"),
                 (Usage{10, 60, 30, 0, 0, true, 0.75}));
        QVERIFY(!chat({}));

        const QByteArray messages =
            R"(data: {"type":"message_start","message":{"usage":{"input_tokens":7,"cache_read_input_tokens":50,)"
            R"("cache_creation_input_tokens":30,"cache_creation":{"ephemeral_1h_input_tokens":20},"output_tokens":1}}})"
            "\n\n"
            R"(data: {"type":"message_delta","usage":{"input_tokens":null,"output_tokens":9}})";
        QCOMPARE(replyIn(messages, modelOf("anthropic", api::messages)).usage, (Usage{7, 50, 10, 20, 9, true}));

        const QByteArray responses =
            R"(data: {"type":"response.completed","response":{"usage":{"input_tokens":12000,"input_tokens_details":)"
            R"({"cached_tokens":4000,"cache_write_tokens":7000,"cache_write_tokens_details":{"ttl_12h_tokens":4000}}}}})";
        QCOMPARE(replyIn(responses, modelOf("openai", api::responses)).usage, (Usage{1000, 4000, 3000, 4000, 0, true}));
    }

    void iterationsOutsideTheTopLevelCountsAreKept() {
        const Reply reply =
            replyIn(R"({"type":"message","content":[],"usage":{"input_tokens":23,"output_tokens":1,"iterations":[)"
                    R"({"type":"compaction","input_tokens":180,"output_tokens":35},)"
                    R"({"type":"advisor_message","model":"adviser","input_tokens":8,"output_tokens":2},)"
                    R"({"type":"message","input_tokens":23,"output_tokens":1}]}})",
                    modelOf("anthropic", api::messages));
        QCOMPARE(reply.usage, (Usage{23, 0, 0, 0, 1}));
        QCOMPARE(reply.sideUsage, (QList<SideUsage>{{Purpose::Summary, {}, {180, 0, 0, 0, 35}},
                                                    {Purpose::Turn, "adviser", {8, 0, 0, 0, 2}}}));
    }

    void ollamasZeroForCachedTokensIsUnknown() {
        const QByteArray body = responsesReply({.text = "Hi", .promptTokens = 9, .cachedTokens = 0}).body();
        QCOMPARE(replyIn(body, modelOf("ollama", api::responses)).usage, (Usage{9, 0, 0, 0, 1, false}));
    }

    void repliesThatCameWholeAreRead() {
        const Reply chat = replyIn("{\n\"choices\":[{\"message\":{\"content\":\"Hi\",\"tool_calls\":[{\"id\":\"a\","
                                   "\"function\":{\"name\":\"read\",\"arguments\":{\"b\":1.0}}}]}}]}",
                                   modelOf("custom", api::completions));
        QCOMPARE(chat.blocks, (Blocks{Text{"Hi"}, ToolCall{"a", "read", R"({"b":1.0})"}}));
        const Reply warmed = replyIn(R"({"type":"message","content":[],"stop_reason":"max_tokens","usage":)"
                                     R"({"input_tokens":2,"cache_creation_input_tokens":900}})",
                                     modelOf("anthropic", api::messages));
        QVERIFY(!chat.error && !warmed.error);
        QCOMPARE(warmed.usage.value_or(Usage()).cacheWrite, 900);
    }

    void streamsOfARealLlamaServerAreRead() {
        const QString folder = fixturePath("captures");
        COPPICE_NEEDS(folder);
        const auto captured = [&](const char *name, const QString &format) {
            QFile file(folder + u'/' + name);
            return replyIn(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray(),
                           modelOf("llama.cpp", format));
        };
        QCOMPARE(captured("llama-chat-completions.sse", api::completions).usage, (Usage{23, 44, 0, 0, 3, true}));
        QCOMPARE(textOf(captured("llama-messages.sse", api::messages).blocks), "jnd");
        QCOMPARE(textOf(captured("llama-responses.sse", api::responses).blocks), "n n");
        QCOMPARE(errorOf(captured("llama-kv-exhausted.sse", api::completions)).code, ErrorCode::Crowded);
        QCOMPARE(captured("llama-overflow-400.json", api::completions).reportedWindow, 8192);
    }

    void untidyCallsAreAssembledAndGeminisSignatureGoesBack() {
        const Model gemini = modelOf("gemini", api::completions);
        const Reply reply =
            replyIn(chatStream({R"({"tool_calls":[{"id":"a","function":{"name":"read","arguments":"[1,"}}]})",
                                R"({"tool_calls":[{"function":{"arguments":"2]"}}]})",
                                R"({"tool_calls":[{"extra_content":{"google":{"thought_signature":"s"}}}]})",
                                R"({"tool_calls":[{"index":0,"id":"b","function":{"name":"bash"}}]})",
                                R"({"tool_calls":[{"index":0,"id":"c","function":{"name":"edit"}}]})"}),
                    gemini);
        const QList<ToolCall> calls = blocksOf<ToolCall>(reply.blocks);
        QCOMPARE(calls.size(), 3);
        QCOMPARE(calls[0].arguments, "[1,2]");
        QCOMPARE(calls[2], (ToolCall{"c", "edit", "{}"}));
        VERIFY_CONTAINS(requestBody(requestTo(gemini, toolRound({calls[0]}))), R"("thought_signature":"s")");
        VERIFY_CONTAINS(requestBody(requestTo(gemini, toolRound({calls[1]}))), "skip_thought_signature_validator");
    }

    void onlyAnUnknownServerMayOmitTheFinishReason() {
        const QByteArray body = "data: {\"choices\":[{\"delta\":{\"content\":\"Hi\"}}]}\n\ndata: [DONE]\n\n";
        QVERIFY(!replyIn(body, modelOf("custom", api::completions)).error);
        QCOMPARE(errorOf(replyIn(body, modelOf("openai", api::completions))).code, ErrorCode::CutStream);
    }

    void reasoningGoesBackInTheFieldInWhichItCame() {
        const auto replayed = [](const char *service, const QByteArrayList &deltas) {
            const Model model = modelOf(service, api::completions);
            Blocks blocks = replyIn(chatStream(deltas), model).blocks;
            return sent(model, toolRound(blocks << ToolCall{"a", "read", "{}"})).value("messages")[2].toObject();
        };
        QVERIFY(includes(replayed("vllm", {R"({"reasoning":"Hm"})"}), R"({"reasoning":"Hm","content":""})"));
        QVERIFY(includes(replayed("litellm", {R"({"reasoning":"Hm","reasoning_content":"Hm","content":"So"})"}),
                         R"({"reasoning_content":"Hm","reasoning":null,"content":"So"})"));
        QVERIFY(includes(replayed("deepseek", {}), R"({"reasoning_content":""})"));
        QVERIFY(includes(
            replayed("openrouter", {R"({"reasoning_details":[{"type":"t","index":0,"text":"H"}]})",
                                    R"({"reasoning_details":[{"type":"t","index":0,"text":"m","signature":"s"}]})",
                                    R"({"reasoning_details":[{"type":"e","index":0,"data":"x"}]})"}),
            R"({"reasoning_details":[{"type":"t","index":0,"text":"Hm","signature":"s"},)"
            R"({"type":"e","index":0,"data":"x"}]})"));
    }

    void liteLlmGetsClaudesSignedThinkingBlocksBack() {
        const Model model = modelOf("litellm", api::completions, "claude-opus-5-5");
        const QByteArrayList thought{
            R"({"reasoning_content":"H","thinking_blocks":[{"type":"thinking","thinking":"H"}]})",
            R"({"reasoning_content":"m","thinking_blocks":[{"type":"thinking","thinking":"m","signature":""}]})"};
        const QByteArray redacted = R"({"thinking_blocks":[{"type":"redacted_thinking","data":"x"}]})";
        for (const char *signing : {R"({"thinking_blocks":[{"type":"thinking","thinking":"","signature":"s"}]})",
                                    R"({"thinking_blocks":[{"type":"thinking","thinking":"Hm","signature":"s"}]})"}) {
            Blocks blocks = replyIn(chatStream(thought + QByteArrayList{signing, redacted}), model).blocks;
            QVERIFY(blocksOf<Reasoning>(blocks).value(0).isSigned);
            QVERIFY(
                includes(sent(model, toolRound(blocks << ToolCall{"a", "read", "{}"})).value("messages")[2].toObject(),
                         R"({"thinking_blocks":[{"type":"thinking","thinking":"Hm","signature":"s"},)"
                         R"({"type":"redacted_thinking","data":"x"}]})"));
        }
        QCOMPARE(replyIn(chatStream(thought), model).blocks, (Blocks{Reasoning{"Hm"}}));
    }

    void contentThatComesInPartsIsNotLost() {
        const QByteArray body = chatStream({R"({"content":[{"type":"text","text":"Ha"}]})", R"({"content":"zel"})"});
        QCOMPARE(textOf(replyIn(body, modelOf("custom", api::completions)).blocks), "Hazel");
    }

    void thinkingThatWasCutBeforeItsSignatureIsNotReplayed() {
        const Model claude = modelOf("anthropic", api::messages, "claude-opus-5-5");
        const QByteArray body = messagesReply({.reasoning = "Secret plan"}).body();
        Blocks cut = replyIn(body.left(body.indexOf("signature_delta")), claude).blocks;
        QCOMPARE(cut, (Blocks{Reasoning{"Secret plan"}}));
        QVERIFY(!requestBody(requestTo(claude, toolRound(cut << ToolCall{"a", "read", "{}"}))).contains("Secret plan"));
        QVERIFY(blocksOf<Reasoning>(replyIn(body, claude).blocks).value(0).isSigned);
    }

    void aResponsesItemKeepsItsIdOnlyAfterItsReasoning() {
        const Model gpt = modelOf("openai", api::responses, "gpt-6-sol");
        const QByteArray body = responsesReply({.text = "On it", .calls = {{"a", "read", "{}"}}, .reasoning = "Hm"})
                                    .body()
                                    .replace(R"("role":"assistant")", R"("role":"assistant","phase":"commentary")");
        const Blocks blocks = replyIn(body, gpt).blocks;
        const QJsonValue input = sent(gpt, toolRound(blocks)).value("input");
        QVERIFY(includes(input[1].toObject(), R"({"id":"rs_1","encrypted_content":"scripted-signature"})"));
        QVERIFY(includes(input[2].toObject(), R"({"id":"msg_1","phase":"commentary"})"));
        QVERIFY(includes(input[3].toObject(), R"({"id":"fc_a","call_id":"a","status":"completed"})"));
        QVERIFY(!requestBody(requestTo(gpt, toolRound(blocks.mid(1)))).contains("\"id\""));
        QVERIFY(!requestBody(requestTo(gpt, {userSays("Go"), modelSays(blocks.mid(0, 1)), userSays("On")}))
                     .contains("rs_1"));
    }

    void callIdsOfOtherServersAreMadeToFitMessages() {
        const QList<Message> round = toolRound({ToolCall{"functions.read:0", "read", "{}"}});
        const QJsonValue messages = sent(modelOf("anthropic", api::messages), round + round).value("messages");
        const QString first = messages[1][u"content"][0][u"id"].toString();
        const QString second = messages[4][u"content"][0][u"id"].toString();
        QVERIFY(first != second && first.contains(QRegularExpression("^[A-Za-z0-9_-]{1,40}$")));
        QCOMPARE(messages[2][u"content"][0][u"tool_use_id"], first);
        QCOMPARE(messages[5][u"content"][0][u"tool_use_id"], second);
    }

    void aSchemaWithAlternativesAtItsRootIsFlattenedForMessages() {
        Request request = requestTo(modelOf("anthropic", api::messages));
        request.prompt.setup.tools[0].schema = {R"({"anyOf":[{"properties":{"a":{}}},{"properties":{"b":{}}}]})"};
        VERIFY_CONTAINS(requestBody(request), R"("input_schema":{"properties":{"a":{},"b":{}},"type":"object"})");
    }

    void markersSitOnTheSystemPromptAndTheLastTwoEnds() {
        for (const Model &claude : {modelOf("anthropic", api::messages, "claude-opus-5-5"),
                                    modelOf("openrouter", api::completions, "anthropic/claude-opus-5.5")}) {
            const auto marked = [&](const QList<Message> &messages, Purpose purpose, qsizetype reused) {
                Request request = requestTo(claude, messages, purpose);
                request.reusedMessages = reused;
                QStringList texts;
                const QRegularExpression marker(R"(.text.:.([\w. ]*).,.cache_control)");
                for (const auto &found : marker.globalMatch(QString::fromUtf8(requestBody(request))))
                    texts += found.captured(1);
                return texts;
            };
            const QList<Message> turn = m_answered + QList{userSays("More")};
            const QStringList ends{"Be brief.", "Hello", "More"};
            QCOMPARE(marked(turn, Purpose::Turn, 3), ends);
            QCOMPARE(marked(turn + QList{userSays("Summarise")}, Purpose::Summary, 3), ends);
            QCOMPARE(marked(m_answered, Purpose::WarmUp, 2), (QStringList{"Be brief.", "Hello", "Hi"}));
            QCOMPARE(marked(turn, Purpose::Summary, 0), QStringList());
        }
    }

    void eachServiceGetsItsOwnWarmUp_data() {
        QTest::addColumn<Model>("model");
        QTest::addColumn<QString>("thinking");
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QByteArray>("lastMessage");
        const auto row = [](const char *service, const QString &format, const char *id, const char *thinking,
                            const QByteArray &members, const QByteArray &last) {
            QTest::addRow("%s %s %s %s", service, qPrintable(format), id, thinking)
                << modelOf(service, format, id) << QString(thinking) << members << last;
        };
        const QByteArray dot = R"({"role":"user","content":"."})";
        const QByteArray dotPart = R"({"role":"user","content":[{"type":"text","text":"."}]})";
        const QByteArray hello = R"({"content":[{"type":"input_text","text":"Hello"}]})";
        row("custom", api::completions, "m", "", R"({"max_tokens":1})", dot);
        row("llama.cpp", api::completions, "m", "", R"({"max_tokens":1,"add_generation_prompt":false})",
            R"({"role":"user","content":""})");
        row("ollama", api::ollama, "m", "", R"({"options":{"num_ctx":131072,"num_predict":1},"truncate":false})", dot);
        row("deepseek", api::completions, "m", "", R"({"max_tokens":1})", R"({"content":"Hello"})");
        row("anthropic", api::messages, "claude-opus-5-5", "high", R"({"max_tokens":0,"stream":null})", dotPart);
        row("anthropic", api::messages, "claude-haiku-4-5", "low",
            R"({"max_tokens":2049,"stream":true,"thinking":{"type":"enabled","budget_tokens":2048}})", dotPart);
        row("custom", api::messages, "m", "", R"({"max_tokens":1,"stream":true})", dotPart);
        row("openai", api::responses, "gpt-5.6", "", R"({"prompt_cache_options":{"prewarm":true}})", hello);
        row("openai", api::responses, "gpt-5.5", "", R"({"max_output_tokens":16,"prompt_cache_options":null})", hello);
        row("openai", api::completions, "gpt-4.1", "", R"({"max_completion_tokens":1})", R"({"content":"Hello"})");
    }
    void eachServiceGetsItsOwnWarmUp() {
        QFETCH(Model, model);
        QFETCH(QString, thinking);
        QFETCH(QByteArray, members);
        QFETCH(QByteArray, lastMessage);
        const QJsonObject body = sent(model, m_answered, Purpose::WarmUp, {.thinking = thinking});
        QVERIFY2(includes(body, members), QJsonDocument(body).toJson());
        QVERIFY(includes(body[u"messages"].toArray(body[u"input"].toArray()).last().toObject(), lastMessage));
    }

    void aWarmUpWithAThinkingBudgetIsLeftAtItsFirstThought() {
        ClientFixture fixture;
        Request request = requestTo(fixture.server.model(), m_answered, Purpose::WarmUp);
        request.prompt.setup.model.api = api::messages;
        request.prompt.setup.generation.thinking = "high";
        fixture.server.enqueue(messagesReply({.reasoning = "Long", .promptTokens = 50}).heldAt(3));
        const Reply reply = fixture.send(request);
        QVERIFY(!reply.error && reply.usage);
        QTRY_VERIFY(fixture.server.requests().first().abandoned);
    }

    void thinkingAndSamplingAreSaidInEachServicesWords() {
        const auto says = [](const char *service, const QString &format, const char *id, const char *level,
                             const QByteArray &members) {
            return includes(sent(modelOf(service, format, id), {userSays("Hi")}, Purpose::Turn, {level, 0.5}), members);
        };
        QVERIFY(says("llama.cpp", api::completions, "qwen3", "off",
                     R"({"chat_template_kwargs":{"enable_thinking":false},"temperature":0.5,"return_progress":true})"));
        QVERIFY(says("deepseek", api::completions, "m", "high",
                     R"({"thinking":{"type":"enabled"},"reasoning_effort":"high"})"));
        QVERIFY(says("openrouter", api::completions, "m", "off", R"({"reasoning":{"effort":"none"}})"));
        QVERIFY(says("ollama", api::ollama, "llama3.1", "low", R"({"think":null})"));
        QVERIFY(says("ollama", api::ollama, "qwen3", "off", R"({"think":false})"));
        QVERIFY(says("openai", api::completions, "gpt-5-pro", "low", R"({"reasoning_effort":"high"})"));
        QVERIFY(says("custom", api::messages, "claude-haiku-4-5@20251001", "low",
                     R"({"thinking":{"type":"enabled","budget_tokens":2048}})"));
        QVERIFY(says("ollama", api::ollama, "gpt-oss:20b", "high", R"({"think":"high"})"));
        QVERIFY(says("openai", api::responses, "gpt-4.1", "high",
                     R"({"reasoning":null,"include":null,"temperature":0.5})"));
        QVERIFY(says("openai", api::responses, "gpt-6-sol", "off",
                     R"({"reasoning":{"effort":"none"},"temperature":null})"));
        QVERIFY(says("anthropic", api::messages, "claude-sonnet-4-6", "off",
                     R"({"thinking":{"type":"disabled"},"temperature":0.5})"));
        QVERIFY(says("anthropic", api::messages, "claude-opus-5-5", "off",
                     R"({"output_config":{"effort":"low"},"temperature":null})"));
    }

    void claudeGetsOnlyTheSamplingThatItTakes() {
        for (const Model &claude : {modelOf("anthropic", api::messages, "claude-sonnet-4-6"),
                                    modelOf("litellm", api::completions, "claude-sonnet-4-6")}) {
            const auto with = [&](const Generation &wanted) { return sent(claude, m_answered, Purpose::Turn, wanted); };
            QVERIFY(includes(with({"", 1.5, 0.5}), R"({"temperature":1,"top_p":null})"));
            QVERIFY(includes(with({.topP = 0.5}), R"({"top_p":0.5})"));
            QVERIFY(includes(with({"high", 0.5, 0.5}), R"({"temperature":null,"top_p":null})"));
        }
        QVERIFY(includes(sent(modelOf("vllm", api::completions), m_answered, Purpose::Turn, {"high", 1.5, 0.5}),
                         R"({"temperature":1.5,"top_p":0.5})"));
    }

    void everyRequestOfATreeCarriesItsOneKey() {
        for (const Purpose purpose : {Purpose::Turn, Purpose::Summary, Purpose::WarmUp, Purpose::KeepAlive}) {
            QCOMPARE(sent(modelOf("openai", api::responses), m_answered, purpose).value("prompt_cache_key"), "tree-1");
            QCOMPARE(sent(modelOf("openai", api::completions), m_answered, purpose).value("prompt_cache_key"),
                     "tree-1");
            QCOMPARE(sent(modelOf("openrouter", api::completions), m_answered, purpose).value("session_id"), "tree-1");
        }
    }

    void aTemplateGetsNoUserTurnThatWouldDropReasoningOrBreakAlternation() {
        const Model llama = modelOf("llama.cpp", api::completions);
        const auto lastOf = [&](const QList<Message> &messages, Purpose purpose) {
            return sent(llama, messages, purpose).value("messages").toArray().last().toObject();
        };
        const ToolCall call{"a", "read", "{}"};
        QVERIFY(includes(lastOf(toolRound({Reasoning{"Hm"}, call}) << userSays("Summarise"), Purpose::Summary),
                         R"({"role":"tool","content":"ok\n\nSummarise"})"));
        QVERIFY(includes(lastOf(toolRound({call}) << userSays("Summarise"), Purpose::Summary), R"({"role":"user"})"));
        QVERIFY(includes(lastOf({userSays("A note"), userSays("Go")}, Purpose::Turn), R"({"content":"A note\n\nGo"})"));
    }

    void cacheTraitsFollowTheServiceTheFormatAndTheLifetimeAskedFor() {
        using namespace std::chrono_literals;
        QCOMPARE(knownCacheTraits({modelOf("custom", api::completions)}), CacheTraits());
        QCOMPARE(knownCacheTraits({modelOf("custom", api::messages)}), CacheTraits{.resumesReplies = false});
        QVERIFY(!knownCacheTraits({modelOf("llama.cpp", api::completions)}).keepsTwoPrefixes);
        QVERIFY(knownCacheTraits({modelOf("managed", api::completions)}).keepsTwoPrefixes);
        const Model claude = modelOf("anthropic", api::messages, "claude-opus-5-5");
        QCOMPARE(knownCacheTraits({claude}).lifetime, 5min);
        QCOMPARE(knownCacheTraits({claude, {.longCache = true}}).lifetime, 1h);
        QVERIFY(!knownCacheTraits({claude}).sharesCompute);
    }

    void exactlyTheLocalServicesAreFree() {
        for (const Service &service : services())
            QCOMPARE(Settings().pricesOf(service.id, "mystery").has_value(), service.place == Service::Place::Local);
    }

    void aReplyMayHoldAThousandBlocks() {
        const auto replyWith = [](qsizetype calls) {
            const QByteArrayList deltas(calls, "{\"tool_calls\":[{\"function\":{\"name\":\"read\"}}]}");
            return replyIn(chatStream(deltas), modelOf("custom", api::completions));
        };
        QVERIFY(!replyWith(1000).error);
        VERIFY_CONTAINS(errorOf(replyWith(5000)).message, "over 1,000 tool calls");
    }
};

COPPICE_TEST(DialectsTest)

} // namespace coppice::test

#include "dialects_test.moc"
