#include "support/cli.h"
#include "support/llama_server.h"
#include "support/ollama_server.h"
#include "support/test_registry.h"

#include <QJsonArray>
#include <QTest>

namespace coppice::test {

// Each wire format, against a server that we did not write.
class WireFormatsTest : public QObject {
    Q_OBJECT

    // A grammar that allows only `text`, token by token, since the test model cannot write a summary of its own.
    static QString grammarFor(const QString &text) {
        QProcess tokenizer;
        tokenizer.start(programPath("llama-tokenize"), {"-m", testModelPath(), "-p", text, "--ids", "--log-disable"});
        tokenizer.waitForFinished(60'000);
        QString grammar = u"root ::="_s;
        for (const QJsonValue id : QJsonDocument::fromJson(tokenizer.readAllStandardOutput()).array())
            grammar += u" <[%1]>"_s.arg(id.toInt());
        return grammar;
    }

    // Pastes the licence again and again, until the context has been compacted and the chat has gone on.
    static void chatThroughACompaction(const Cli &cli, const QStringList &server) {
        QFile licence(QStringLiteral(COPPICE_SOURCE_DIR "/LICENSE"));
        QVERIFY(licence.open(QIODevice::ReadOnly));
        const QString text = QString::fromUtf8(licence.read(620));
        CliChat chat(cli, server + QStringList{"--context-window", "1280", "--max-output", "4"});
        chat.setPatience(std::chrono::minutes(5));
        const auto count = [&](const char *kind) {
            return std::ranges::count(chat.events(u"entry"_s), QJsonValue(kind),
                                      [](const QJsonObject &entry) { return entry[u"kind"]; });
        };
        for (int turn = 1; count("rewrite") == 0; ++turn) {
            QVERIFY2(turn < 15, chat.transcript());
            const qsizetype deltas = chat.events(u"delta"_s).size();
            chat.prompt(u"Copy %1: %2"_s.arg(turn).arg(text));
            QVERIFY2(chat.events(u"delta"_s).size() > deltas && chat.events(u"error"_s).isEmpty(), chat.transcript());
        }
        QCOMPARE(chat.finish(), 0);
    }

    static QJsonObject totalOf(const Cli &cli) {
        return cli.run({"report", "--format", "json"}).json()[u"total"].toObject();
    }

private slots:
    void llamaServerCompactsInEachFormat_data() {
        QTest::addColumn<QString>("api");
        for (const char *api : {"openai-completions", "anthropic-messages", "openai-responses"})
            QTest::newRow(api) << api;
    }
    void llamaServerCompactsInEachFormat() {
        COPPICE_NEEDS_LLAMA();
        QFETCH(QString, api);
        LlamaServer llama;
        const QString summary =
            "Goal: name the licence that the user keeps pasting. Constraints: answer in one sentence. "
            "Progress: several copies were read, and each of them was the same. Key Decisions: it is "
            "the MIT licence. Next Steps: wait for the next copy, and name that one as well as the others.";
        QVERIFY(llama.start({"-c", "1280", "-t", "1", "--jinja", "--grammar", grammarFor(summary)}));
        const Cli cli;
        chatThroughACompaction(cli, {"--base-url", llama.baseUrl(), "--api", api});
        QVERIFY(cli.run({"tree", "1", "--json"}).out.contains("Key Decisions: it is the MIT licence."));
        const QJsonObject total = totalOf(cli);
        QVERIFY2(total[u"cache_read"].toInt() > total[u"uncached_input"].toInt(), QJsonDocument(total).toJson());
    }

    void ollamaCompactsOverItsOwnApiWithTheWindowItWasGiven() {
        COPPICE_NEEDS_OLLAMA();
        OllamaServer ollama;
        QVERIFY(ollama.start("PARAMETER stop .\nPARAMETER temperature 0")); // so that a summary fails quickly
        const Cli cli;
        chatThroughACompaction(cli, {"--base-url", ollama.address()});
        const QByteArray said = cli.run({"doctor", "--base-url", ollama.address()}).out;
        QVERIFY2(said.contains("small:latest, with a window of 1280 tokens, over ollama-chat"), said);
    }
};

COPPICE_TEST(WireFormatsTest)

} // namespace coppice::test

#include "wire_formats_test.moc"
