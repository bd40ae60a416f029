#include "provider_fixture.h"
#include "providers/services.h"
#include "support/needs.h"
#include "support/test_registry.h"

#include <QProcess>

namespace coppice::test {

// TypeScript checks what we send against the request types of the official SDKs.
class SdkTypesTest : public QObject {
    Q_OBJECT

    static QByteArray declarationsFor(const Model &model, const ScriptedReply &scripted, const QByteArray &type) {
        const Image image{"image/png", "pixels"};
        const Blocks reply = replyIn(scripted.body(), model).blocks;
        Message failed = resultOf("b", {Text{"No such file"}});
        failed.isError = true;
        const QList<Message> history{{.role = Role::User, .blocks = {Text{"Look"}, image}},
                                     modelSays(reply),
                                     resultOf("a", {Text{"A picture"}, image}),
                                     failed,
                                     modelSays({Text{"Done."}})};
        QByteArray code;
        for (const Purpose purpose : {Purpose::Turn, Purpose::Summary, Purpose::WarmUp}) {
            for (const char *thinking : {"", "off", "high"}) {
                Request request =
                    requestTo(model, purpose == Purpose::WarmUp ? history : history + QList{userSays("On")}, purpose);
                request.reusedMessages = purpose == Purpose::Summary ? 0 : request.reusedMessages;
                request.prompt.setup.generation = {thinking, 0.5, 0.9, *thinking != '\0'};
                code += "(" + requestBody(request) + ") satisfies " + type + ";\n";
            }
        }
        return code;
    }

private slots:
    void requestsHaveTheTypesThatTheVendorsDeclare() {
        const QString compiler = programPath("tsc");
        COPPICE_NEEDS(compiler);
        const Answer plain{.text = "Reading.", .calls = {{"a", "read", "{}"}, {"b", "read", R"({"path":"x"})"}}};
        Answer thoughtful = plain;
        thoughtful.reasoning = "Hm.";

        QByteArray code = "import OpenAI from 'openai';\nimport Anthropic from '@anthropic-ai/sdk';\n"
                          "// @ts-expect-error: shows that a stray member would be caught\n"
                          "({model: 'm', messages: [{role: 'user', content: '', stray: 1}], max_tokens: 1}) satisfies "
                          "Anthropic.MessageCreateParams;\n";
        for (const char *id : {"gpt-4.1", "gpt-5.5", "gpt-6-sol"}) {
            code += declarationsFor(modelOf("openai", api::completions, id), chatReply(plain),
                                    "OpenAI.ChatCompletionCreateParams");
            for (const Answer &answer : {plain, thoughtful})
                code += declarationsFor(modelOf("openai", api::responses, id), responsesReply(answer),
                                        "OpenAI.Responses.ResponseCreateParams");
        }
        for (const char *id : {"claude-haiku-4-5", "claude-sonnet-4-6", "claude-opus-5-5"})
            code += declarationsFor(modelOf("anthropic", api::messages, id), messagesReply(thoughtful),
                                    "Anthropic.MessageCreateParams");

        const QTemporaryDir folder;
        QFile source(folder.filePath("requests.mts"));
        QVERIFY(source.open(QIODevice::WriteOnly) && source.write(code) == code.size() && source.flush());
        QVERIFY(QFile::link(QFileInfo(compiler).path() + u"/.."_s, folder.filePath("node_modules")));
        QProcess check;
        check.setWorkingDirectory(folder.path());
        check.start(compiler, u"--noEmit --strict --skipLibCheck --module nodenext requests.mts"_s.split(u' '));
        QVERIFY(check.waitForFinished(180'000));
        QVERIFY2(check.exitCode() == 0, check.readAllStandardOutput().left(3000) + check.readAllStandardError());
    }
};

COPPICE_TEST(SdkTypesTest)

} // namespace coppice::test

#include "sdk_types_test.moc"
