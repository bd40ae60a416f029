#include "provider_fixture.h"
#include "providers/services.h"
#include "support/llama_server.h"
#include "support/ollama_server.h"
#include "support/test_registry.h"

namespace coppice::test {

// Tool calls as real servers stream them and take them back. The test model knows no tools, so it gets a chat template
// that does, and examples to copy.
class RealCallsTest : public QObject {
    Q_OBJECT

    static void callAndAnswer(const Model &wanted) {
        ClientFixture fixture;
        const Result<Model> model = awaited(fixture.client.complete(wanted));
        QVERIFY2(model && model->callsTools, model ? "no tools" : qPrintable(model.error().message));
        Request request = requestTo(*model, {});
        request.maxOutput = 60;
        request.prompt.setup.generation.temperature = 0;
        QList<Message> &history = request.prompt.messages;
        for (const Utf8 file : {"b.txt", "c.txt", "d.txt"}) {
            const ToolCall call{"call_" + file.left(1), "read", "{\"path\":\"" + file + "\"}"};
            history << userSays("Read " + file) << modelSays({call}) << resultOf(call.id, {Text{"ok"}})
                    << modelSays({Text{"Done."}});
        }
        history << userSays("Read a.txt");

        const Reply asked = fixture.send(request);
        const ToolCall call = blocksOf<ToolCall>(asked.blocks).value(0);
        QVERIFY2(call.tool == u"read" && !asked.cutOff, textOf(asked.blocks) + errorOf(asked).message.toUtf8());
        QCOMPARE(objectOf(call.arguments), (QJsonObject{{"path", "a.txt"}}));

        history << modelSays(asked.blocks) << resultOf(call.id, {Text{"ok"}});
        const Reply answered = fixture.send(request);
        QVERIFY2(textOf(answered.blocks) == "Done.", textOf(answered.blocks) + errorOf(answered).message.toUtf8());
        if (model->api != api::ollama)
            QVERIFY(answered.usage.value().cacheRead >= asked.usage.value().prompt());
    }

private slots:
    void llamaServerCallsAToolInEachFormat() {
        COPPICE_NEEDS_LLAMA();
        LlamaServer llama;
        QVERIFY(llama.start({"-c", "2048", "-t", "1", "--jinja", "--chat-template-file",
                             QStringLiteral(COPPICE_SOURCE_DIR) + "/tests/model/tool_calls.jinja"}));
        for (const QString &format : {api::completions, api::messages, api::responses}) {
            callAndAnswer({.baseUrl = llama.baseUrl(), .api = format});
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(format));
        }
    }

    void ollamaCallsATool() {
        COPPICE_NEEDS_OLLAMA();
        OllamaServer ollama;
        QFile recipe(COPPICE_SOURCE_DIR "/tests/model/tool_calls.modelfile");
        QVERIFY(recipe.open(QIODevice::ReadOnly) && ollama.start(recipe.readAll()));
        callAndAnswer({.baseUrl = ollama.address(), .contextWindow = 2048});
    }
};

COPPICE_TEST(RealCallsTest)

} // namespace coppice::test

#include "real_calls_test.moc"
