#include "provider_fixture.h"
#include "providers/servers/key_ring.h"
#include "providers/wire/server_errors.h"
#include "support/test_registry.h"

#include <QSignalSpy>

namespace coppice::test {

using namespace std::chrono_literals;

class ExchangeTest : public QObject {
    Q_OBJECT

private slots:
    void aSilentServerGetsOneRequestAndStopClosesTheConnectionAtOnce() {
        ClientFixture fixture;
        fixture.settings.timeoutSeconds = 3600;
        fixture.server.enqueue(chatReply({.text = "Late"}).heldAt(0));
        Exchange *exchange = fixture.client.send(requestTo(fixture.server.model()), &fixture.client);
        const QSignalSpy finished(exchange, &Exchange::finished);
        QTRY_COMPARE(fixture.server.heldCount(), 1);
        QVERIFY(finished.isEmpty());

        exchange->cancel();
        exchange->cancel();
        QCOMPARE(finished.size(), 1);
        QCOMPARE(errorOf(finished[0][0].value<Reply>()).code, ErrorCode::Cancelled);
        QTRY_VERIFY(fixture.server.requests().first().abandoned);
        QCOMPARE(fixture.server.requests().size(), 1);
    }

    void onlySilenceTimesOutAndItIsNotRetried() {
        ClientFixture fixture;
        QCOMPARE(fixture.settings.timeoutSeconds, 600);
        fixture.settings.timeoutSeconds = 0.05;
        const Reply silent = fixture.answerWith(chatReply({.text = "Never"}).heldAt(0));
        QCOMPARE(errorOf(silent).code, ErrorCode::Timeout);
        QVERIFY(!retryDelay(silent, 1));

        fixture.settings.timeoutSeconds = 1;
        ScriptedReply pinging = chatReply({.text = "Late"}).paced(50ms);
        pinging.pieces.insert(1, 20, ": ping\n\n");
        QCOMPARE(textOf(fixture.answerWith(pinging).blocks), "Late");
    }

    void aPrefillReportsItsProgressBeforeTheFirstToken() {
        ClientFixture fixture;
        ScriptedReply reply = chatReply({.text = "Read"});
        reply.pieces.insert(1, R"(data: {"choices":[],"prompt_progress":{"total":9000,"cache":1000,"processed":5000}})"
                               "\n\n");
        fixture.server.enqueue(reply.heldAt(2));
        Model model = fixture.server.model();
        model.service = u"llama.cpp"_s;
        PrefillProgress shown;
        connect(fixture.client.send(requestTo(model), &fixture.client), &Exchange::prefilling, this,
                [&](const PrefillProgress &progress) { shown = progress; });
        QTRY_COMPARE(shown.processed, 5000);
        QVERIFY(shown.total == 9000 && shown.cached == 1000);
        QVERIFY(fixture.server.requests().first().json()[u"return_progress"].toBool());
    }

    void aHandlerMayDestroyTheExchange() {
        ClientFixture fixture;
        fixture.server.enqueue(chatReply({.text = "A longer reply", .reasoning = "Hm"}).heldAt(4));
        const QPointer exchange = fixture.client.send(requestTo(fixture.server.model()), &fixture.client);
        connect(exchange, &Exchange::streamed, this, [&] { delete exchange; });
        QTRY_VERIFY(!exchange && fixture.server.requests().first().abandoned);
    }

    void aLargeRequestArrivesIntact() {
        ClientFixture fixture;
        fixture.server.enqueue(chatReply({.text = "Read"}));
        const Request request = requestTo(fixture.server.model(), {userSays(Utf8(4'000'000, 'x'))});
        QVERIFY(!fixture.send(request).error);
        QVERIFY(fixture.server.requests().first().body == requestBody(request));
    }

    void anUnreachableServerIsNamedAndSoonGivenUp() {
        ClientFixture fixture;
        const Model gone = ScriptedServer().model();
        const Reply reply = fixture.send(requestTo(gone));
        QCOMPARE(errorOf(reply).code, ErrorCode::Unreachable);
        VERIFY_CONTAINS(errorOf(reply).message, QUrl(gone.baseUrl).authority());
        QVERIFY(!reply.accepted && retryDelay(reply, 2) && !retryDelay(reply, 3));
    }

    void aRedirectIsNotFollowed() {
        ClientFixture fixture;
        const ScriptedServer other;
        fixture.client.useKey(fixture.server.baseUrl(), "secret-key-123");
        const Reply reply =
            fixture.answerWith(ScriptedReply::http(307, "text/plain", {}, {"Location: " + other.baseUrl().toUtf8()}));
        VERIFY_CONTAINS(errorOf(reply).message, u"redirects to "_s + other.baseUrl());
        QVERIFY(other.requests().isEmpty() && other.lookUps().isEmpty() && !reply.retryable);
    }

    void aPastedKeyIsCleanedSentToItsServerAloneAndNeverShown() {
        ClientFixture fixture;
        fixture.client.useKey(fixture.server.origin() + u'/', " \"secret-key-123\"\r\n");
        const Reply refused = fixture.answerWith(ScriptedReply::error(401, "Bad key secret-key-123"));
        QCOMPARE(fixture.server.requests().first().headers["authorization"], "Bearer secret-key-123");
        QCOMPARE(errorOf(refused).code, ErrorCode::Authentication);
        VERIFY_CONTAINS(errorOf(refused).message, u"Bad key [key]");

        ScriptedServer other;
        Model claimsToBeHosted = other.model();
        claimsToBeHosted.service = "openai";
        qputenv("OPENAI_API_KEY", "another-secret");
        fixture.send(requestTo(claimsToBeHosted));
        qunsetenv("OPENAI_API_KEY");
        QVERIFY(!other.requests().first().headers.contains("authorization"));
    }

    void aFilePastedAsAKeyIsRefused() {
        QVERIFY(keyFrom(QString(16'000, u'k')));
        VERIFY_CONTAINS(keyFrom(QString(16'001, u'k')).error().message, u"A key may have 16000 characters");
    }

    void aKeyCannotAddAHeader() {
        ClientFixture fixture;
        fixture.client.useKey(fixture.server.baseUrl(), "abc\r\nX-Other: 1");
        QCOMPARE(errorOf(fixture.answerWith(chatReply({}))).code, ErrorCode::Authentication);
        QVERIFY(fixture.server.requests().isEmpty());
    }

    void aWebPageIsNamedAsOne() {
        ClientFixture fixture;
        for (const int status : {200, 404}) {
            const Reply reply = fixture.answerWith(
                ScriptedReply::http(status, "text/html", "<!doctype html>\n<title>My router</title><p>Log in"));
            VERIFY_CONTAINS(errorOf(reply).message, u"answered with a web page");
            VERIFY_CONTAINS(errorOf(reply).message, u"My router. Check the base URL");
            QVERIFY(!reply.retryable);
        }
    }

    void aPromptThatShrinksWhileTheHistoryGrowsIsNoticed() {
        ClientFixture fixture;
        Model ollama = fixture.server.model();
        ollama.service = "ollama";
        QList<Message> messages{userSays("One")};
        for (const qint64 tokens : {3000, 3900, 3705}) {
            QVERIFY(fixture.warnings.isEmpty());
            fixture.server.enqueue(chatReply({.text = "Yes", .promptTokens = tokens}));
            fixture.send(requestTo(ollama, messages << modelSays({Text{"Yes"}}) << userSays("More")));
        }
        VERIFY_CONTAINS(fixture.warnings.value(0), u"OLLAMA_CONTEXT_LENGTH");

        fixture.server.enqueue(chatReply({.text = "Yes", .promptTokens = 500}));
        fixture.send(requestTo(ollama, {userSays("A summary")}));
        QCOMPARE(fixture.warnings.size(), 1);
    }

    void aCallThatTheServerLeftAsTextNamesTheFlag() {
        ClientFixture fixture;
        fixture.answerWith(chatReply({.text = "<tool_call>{\"name\":\"read\"}</tool_call>"}));
        VERIFY_CONTAINS(fixture.warnings.value(0), u"--tool-call-parser");
    }

    void retriesBackOffAndObeyTheServer() {
        ClientFixture fixture;
        const Reply busy = fixture.answerWith(ScriptedReply::error(529, "Overloaded"));
        for (int attempts = 1; const auto longest : {500ms, 1000ms, 2000ms, 4000ms, 8000ms, 8000ms, 8000ms}) {
            const auto wait = retryDelay(busy, attempts++).value_or(0ms);
            QVERIFY(wait <= longest && wait >= longest * 3 / 4);
        }
        QVERIFY(!retryDelay(busy, 8));

        const auto waitAfter = [&](int status, const QByteArray &header) {
            return retryDelay(fixture.answerWith(ScriptedReply::error(status, "No", {header})), 1);
        };
        QCOMPARE(waitAfter(429, "Retry-After: 7"), 7s);
        QCOMPARE(waitAfter(429, "retry-after-ms: 25"), 25ms);
        QCOMPARE(waitAfter(503, "Retry-After: Wed, 21 Oct 2015 07:28:00 GMT"), 0ms);
        QVERIFY(!waitAfter(429, "Retry-After: 3600"));
        QVERIFY(!waitAfter(500, "x-should-retry: false"));
        QVERIFY(waitAfter(400, "x-should-retry: true"));
        QVERIFY(!waitAfter(402, "x-should-retry: true"));
    }
};

COPPICE_TEST(ExchangeTest)

} // namespace coppice::test

#include "exchange_test.moc"
