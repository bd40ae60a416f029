#include "support/cli.h"
#include "support/llama_server.h"
#include "support/test_registry.h"

#include <QDir>
#include <QFile>
#include <QTest>

namespace coppice {

class LlamaForecastTest : public QObject {
    Q_OBJECT

private slots:
    void theRereadOfABranchIsPredictedWithinFivePercent() {
        COPPICE_NEEDS_LLAMA();
        // With one slot and no memory for others, a branch pushes its sibling out of the cache.
        test::LlamaServer llama;
        QVERIFY(llama.start({u"-c"_s, u"8192"_s, u"-np"_s, u"1"_s, u"--cache-ram"_s, u"0"_s, u"-t"_s, u"1"_s}));
        const test::Cli cli;
        QFile settings(cli.home() + u"/settings.json"_s);
        QVERIFY(QDir().mkpath(cli.home()) && settings.open(QIODevice::WriteOnly));
        settings.write(R"({"context": {"keepsTwoPrefixes": false}})");
        settings.close();
        QFile licence(QStringLiteral(COPPICE_SOURCE_DIR "/LICENSE"));
        QVERIFY(licence.open(QIODevice::ReadOnly));
        const QString document = QString::fromUtf8(licence.readAll());

        test::CliChat chat(cli, {u"--base-url"_s, llama.baseUrl(), u"--max-output"_s, u"8"_s});
        const auto ask = [&](const QString &text) {
            chat.prompt(text);
            return chat.events(u"entry"_s).last()[u"id"].toString();
        };
        const auto goTo = [&](const QString &entry) {
            chat.send({{u"type"_s, u"goto"_s}, {u"entry"_s, entry}});
            chat.await(u"settled"_s);
        };
        const auto unread = [&](const QStringList &which) {
            const QJsonDocument request =
                cli.run(QStringList{u"inspect"_s, chat.session(), u"--json"_s} + which).json();
            return request[u"tokens"].toInt() - request[u"cached_tokens"].toInt();
        };

        const QString fork = ask(u"Hello."_s);
        ask(u"Read this: "_s + document + document.toUpper());
        const QString tip = ask(u"And this again: "_s + document);
        goTo(fork);
        ask(u"What is a lexer?"_s);
        goTo(tip);
        const int predicted = unread({u"--next"_s});
        ask(u"Thanks."_s);
        const int reported = unread({});
        qInfo("predicted %d, reported %d", predicted, reported);
        QVERIFY2(reported > 500, chat.transcript());
        QVERIFY(std::abs(predicted - reported) <= reported / 20);
    }
};

COPPICE_TEST(LlamaForecastTest)

} // namespace coppice

#include "llama_forecast_test.moc"
