#include "provider_fixture.h"
#include "providers/wire/server_errors.h"
#include "support/test_registry.h"

namespace coppice::test {

class ServerErrorsTest : public QObject {
    Q_OBJECT

    static Reply failureOf(int status, const QByteArray &body) {
        Reply reply;
        explainFailure({status, body}, modelOf("anthropic", "anthropic-messages"), reply);
        return reply;
    }

    static QByteArray saying(const QByteArray &message) { return ScriptedReply::error(400, message).body(); }

private slots:
    void eachServersOverflowIsRecognised_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<int>("window");
        QTest::newRow("Anthropic") << saying("prompt is too long: 210000 tokens > 200000 maximum") << 200'000;
        QTest::newRow("OpenAI") << R"({"error":{"message":"No.","code":"context_length_exceeded"}})"_ba << 0;
        QTest::newRow("Responses") << saying("Your input exceeds the context window of this model.") << 0;
        QTest::newRow("vLLM") << saying("This model's maximum context length is 8192 tokens. However, 9000") << 8192;
        QTest::newRow("OpenRouter")
            << R"({"error":{"message":"Provider returned error","metadata":{"raw":"prompt is too long"}}})"_ba << 0;
        QTest::newRow("Gemini")
            << '[' + saying("The input token count (9) exceeds the maximum number of tokens allowed (4096).") + ']'
            << 4096;
        QTest::newRow("llama.cpp") << R"({"error":{"type":"exceed_context_size_error","n_ctx":2048}})"_ba << 2048;
        QTest::newRow("SGLang") << R"j({"message":"Input is longer than the context length (4096 tokens)"})j"_ba
                                << 4096;
        QTest::newRow("Ollama") << R"({"error":"the input length exceeds the context length"})"_ba << 0;
        QTest::newRow("LM Studio") << R"({"error":"The model is loaded with context length of only 4096 tokens"})"_ba
                                   << 4096;
        QTest::newRow("oMLX") << R"({"detail":"Prompt too long: 9000 tokens exceeds max context window of 8000"})"_ba
                              << 8000;
        QTest::newRow("LiteLLM") << saying("litellm.ContextWindowExceededError: no room") << 0;
    }
    void eachServersOverflowIsRecognised() {
        QFETCH(QByteArray, body);
        QFETCH(int, window);
        for (const int status : {400, 200}) {
            const Reply reply = failureOf(status, body);
            QCOMPARE(errorOf(reply).code, ErrorCode::Overflow);
            QCOMPARE(reply.reportedWindow.value_or(0), window);
            QVERIFY(!reply.retryable);
        }
    }

    void eachServersRefusalOfImagesIsRecognised() {
        const QList<std::pair<int, QByteArray>> refusals{
            {500, "image input is not supported - hint: if this is unexpected, you may need to provide the mmproj"},
            {404, "No endpoints found that support image input"},
            {400, "this model does not support image input"},
            {400, "Qwen3-8B is not a multimodal model"},
            {400, "messages[1]: unknown variant `image_url`, expected `text`"},
            {400, "Invalid content type. image_url is only supported by certain models."}};
        for (const auto &[status, message] : refusals) {
            const Reply reply = failureOf(status, saying(message));
            QVERIFY2(reply.refusedImages && !reply.retryable, message);
            VERIFY_CONTAINS(errorOf(reply).message, "takes no images");
        }
        QVERIFY(!failureOf(400, saying("image exceeds 5 MB maximum")).refusedImages);
    }

    void otherFailuresNameTheirCauseAndRemedy_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<ErrorCode>("code");
        QTest::addColumn<bool>("retryable");
        QTest::addColumn<QString>("words");
        QTest::newRow("key") << 401 << saying("invalid x-api-key") << ErrorCode::Authentication << false
                             << "ANTHROPIC_API_KEY";
        QTest::newRow("key as a 400") << 400 << saying("API key not valid.") << ErrorCode::Authentication << false
                                      << "key";
        QTest::newRow("model") << 404 << saying("model: claude-9") << ErrorCode::UnknownModel << false << "claude-9";
        QTest::newRow("path") << 404 << "404 page not found"_ba << ErrorCode::BadReply << false << "base URL";
        QTest::newRow("quota") << 429 << R"({"error":{"code":"insufficient_quota"}})"_ba << ErrorCode::Billing << false
                               << "credit";
        QTest::newRow("credit") << 400 << saying("Your credit balance is too low") << ErrorCode::Billing << false
                                << "credit";
        QTest::newRow("tokens a minute") << 429 << saying("Rate limit: the prompt is too long for this minute")
                                         << ErrorCode::RateLimited << true << "limiting";
        QTest::newRow("shared pool") << 500 << saying("Context size has been exceeded.") << ErrorCode::Crowded << true
                                     << "beside";
        QTest::newRow("loading") << 503 << saying("Loading model") << ErrorCode::ServerFault << true << "Loading model";
        QTest::newRow("gateway page") << 502 << "<html><title>Bad Gateway</title>"_ba << ErrorCode::ServerFault << true
                                      << "(HTTP 502): Bad Gateway.";
        QTest::newRow("empty") << 408 << QByteArray() << ErrorCode::ServerFault << true << "408";
        QTest::newRow("other") << 400 << saying("top_k: 100%1") << ErrorCode::Rejected << false << "top_k: 100%1";
    }
    void otherFailuresNameTheirCauseAndRemedy() {
        QFETCH(int, status);
        QFETCH(QByteArray, body);
        QFETCH(QString, words);
        const Reply reply = failureOf(status, body);
        QTEST(errorOf(reply).code, "code");
        QTEST(reply.retryable, "retryable");
        VERIFY_CONTAINS(errorOf(reply).message, words);
    }
};

COPPICE_TEST(ServerErrorsTest)

} // namespace coppice::test

#include "server_errors_test.moc"
