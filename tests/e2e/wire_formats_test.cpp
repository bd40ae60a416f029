#include "support/cli.h"
#include "support/llama_server.h"
#include "support/ollama_server.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

// Each wire format, against a server that we did not write.
class WireFormatsTest : public QObject {
    Q_OBJECT

    // Pastes the licence, piece by piece, until the context has been compacted and the chat has gone on.
    static void chatThroughACompaction(const Cli &cli, const QStringList &server) {
        QFile licence(QStringLiteral(COPPICE_SOURCE_DIR "/LICENSE"));
        QVERIFY(licence.open(QIODevice::ReadOnly));
        const QString text = QString::fromUtf8(licence.readAll());
        CliChat chat(cli, server + QStringList{"--context-window", "2048", "--max-output", "24"});
        chat.setPatience(std::chrono::minutes(5));
        const auto count = [&](const char *kind) {
            return std::ranges::count(chat.events(u"entry"_s), QJsonValue(kind),
                                      [](const QJsonObject &entry) { return entry[u"kind"]; });
        };
        for (int turn = 1; count("rewrite") == 0; ++turn) {
            QVERIFY2(turn < 12, chat.transcript());
            const qsizetype deltas = chat.events(u"delta"_s).size();
            chat.prompt(u"Copy %1 of a licence:\n%2\nName it in one sentence."_s.arg(turn).arg(text));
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
        QVERIFY(llama.start({"-c", "2048", "-t", "1", "--jinja"}));
        const Cli cli;
        chatThroughACompaction(cli, {"--base-url", llama.baseUrl(), "--api", api});
        const QJsonObject total = totalOf(cli);
        QVERIFY2(total[u"cache_read"].toInt() > total[u"uncached_input"].toInt(), QJsonDocument(total).toJson());
    }

    void ollamaCompactsOverItsOwnApiWithTheWindowItWasGiven() {
        COPPICE_NEEDS_OLLAMA();
        OllamaServer ollama;
        QVERIFY(ollama.start());
        const Cli cli;
        chatThroughACompaction(cli, {"--base-url", ollama.address()});
        const QByteArray said = cli.run({"doctor", "--base-url", ollama.address()}).out;
        QVERIFY2(said.contains("small:latest, with a window of 2048 tokens, over ollama-chat"), said);
    }
};

COPPICE_TEST(WireFormatsTest)

} // namespace coppice::test

#include "wire_formats_test.moc"
