#include "support/cli.h"
#include "support/scripted_server.h"
#include "support/test_registry.h"

#include <QFile>
#include <QJsonArray>
#include <QTest>

namespace coppice {

class RecordsTest : public QObject {
    Q_OBJECT

    static QStringList chatWith(const test::ScriptedServer &server) {
        return {u"--base-url"_s, server.baseUrl(), u"--model"_s, u"scripted"_s, u"--prices"_s, u"3,15,0.3,3.75"_s};
    }
    static void answer(test::ScriptedServer &server, qint64 prompt, qint64 cached) {
        server.enqueue(test::chatReply(
            {.text = "It streams \x1b[2J now.", .promptTokens = prompt, .cachedTokens = cached, .outputTokens = 100}));
    }

private slots:
    void aChatIsListedSearchedInspectedAndBilled() {
        test::ScriptedServer server(128'000);
        answer(server, 10'000, 0);
        answer(server, 11'000, 10'000);
        answer(server, 12'000, 1000);
        const test::Cli cli;
        test::CliChat chat(cli, chatWith(server));
        for (const QString &text : {u"Rewrite the lexer"_s, u"解析器很慢"_s, u"Thanks"_s})
            QVERIFY2(!chat.prompt(text).isEmpty(), chat.transcript());
        QCOMPARE(chat.finish(), 0);
        const QString id = chat.session();

        QCOMPARE(cli.run({u"sessions"_s, u"--json"_s}).json()[0][u"id"].toString(), id);
        const QJsonDocument tree = cli.run({u"tree"_s, id, u"--json"_s}).json();
        QCOMPARE(tree[u"entries"].toArray().last()[u"id"], tree[u"leaf"]);
        const QJsonValue hit = cli.run({u"search"_s, u"析器"_s, u"--json"_s}).json()[0];
        QCOMPARE(tree[u"entries"][hit[u"entry"].toString().toInt() - 1][u"text"].toString(), u"解析器很慢"_s);
        for (const QStringList &call : {QStringList{u"tree"_s, id}, {u"search"_s, u"streams"_s}}) {
            const QByteArray text = cli.run(call).out;
            QVERIFY2(text.contains("It streams") && !text.contains('\x1b'), text);
        }

        const QJsonValue broke = cli.run({u"inspect"_s, id, u"--json"_s}).json()[u"break"];
        QCOMPARE(broke[u"cause"].toString(), u"server"_s);
        QCOMPARE(broke[u"tokens"].toInt(), 10'000);
        QCOMPARE(broke[u"dollars"].toDouble(), 0.027);
        const QStringList second{u"inspect"_s, id, u"--entry"_s, QString::number(hit[u"entry"].toString().toInt() + 1)};
        QVERIFY(cli.run(second + QStringList{u"--json"_s}).json()[u"break"].isNull());
        QCOMPARE(cli.run(second + QStringList{u"--body"_s}).out, server.requests()[1].body);

        const QJsonDocument report =
            cli.run({u"report"_s, u"--by"_s, u"model,purpose"_s, u"--format"_s, u"json"_s}).json();
        QCOMPARE(report[u"total"][u"dollars"].toDouble(), (22'000 * 3 + 11'000 * 0.3 + 300 * 15) / 1e6);
        QCOMPARE(report[u"rows"][0][u"key"].toString(), u"scripted / turn"_s);
    }

    void anAttemptThatWasRetriedIsListedAndInspected() {
        test::ScriptedServer server(128'000);
        server.enqueue(test::ScriptedReply::error(503, u"Busy."_s));
        answer(server, 10'000, 0);
        const test::Cli cli;
        QCOMPARE(cli.run(QStringList{u"chat"_s} + chatWith(server), "one\n").status, 0);
        const QJsonArray list = cli.run(u"inspect 1 --list --json"_s.split(u' ')).json().array();
        QCOMPARE(list.size(), 2);
        QCOMPARE(list[0][u"outcome"].toString(), u"failed"_s);
        const QStringList first{u"inspect"_s, u"1"_s, u"--request"_s, list[0][u"request"].toString()};
        QCOMPARE(cli.run(first + QStringList{u"--body"_s}).out, server.requests().first().body);
        QVERIFY(cli.run(first).out.contains("Not billed"));
        QCOMPARE(cli.run(u"inspect 1 --request 99"_s.split(u' ')).status, 1);
    }

    void theTerminalPricesEarlierRequestsOnceAPriceIsKnown() {
        test::ScriptedServer server(128'000);
        answer(server, 10'000, 0);
        const test::Cli cli;
        const QStringList chat = QStringList{u"chat"_s} + chatWith(server);
        QVERIFY(cli.run(chat.first(chat.size() - 2), "one\n/cost\n").err.contains("Spent: unpriced"));
        const QByteArray said = cli.run(chat + QStringList{u"--session"_s, u"1"_s}, "/cost\n").err;
        QVERIFY2(said.contains("Spent: $0.03"), said);
    }

    void theTerminalShowsBreaksTheNextRequestAndTheCost() {
        test::ScriptedServer server(128'000);
        answer(server, 10'000, 0);
        answer(server, 11'000, 0);
        const QByteArray said =
            test::Cli().run(QStringList{u"chat"_s} + chatWith(server), "one\ntwo\n/context\n/cost\n").err;
        QCOMPARE(said.count("Cache break: server dropped it · 10k tokens · $0.03"), 1);
        QVERIFY2(said.contains("Fingerprint") && said.contains("The next request after entry"), said);
        QVERIFY2(said.contains("Spent: $0.07"), said);
    }

    void changedToolsWaitUntilTheTerminalTakesThemUp() {
        test::ScriptedServer server(128'000);
        answer(server, 10'000, 0);
        answer(server, 10'200, 10'000);
        answer(server, 10'600, 0);
        const test::Cli cli;
        const QStringList chat = QStringList{u"chat"_s} + chatWith(server);
        QCOMPARE(cli.run(chat, "one\n").status, 0);
        const QByteArray said = cli.run(chat + u"--session 1 --set context.compactTool=true"_s.split(u' '),
                                        "two\n/refresh\n/context\nthree\n")
                                    .err;
        QList<bool> offered;
        for (const auto &request : server.requests())
            offered += request.body.contains("\"compact\"");
        QCOMPARE(offered, (QList{false, false, true}));
        QVERIFY2(said.contains("Will re-read: tool \"compact\"") && said.contains("Cache break: tool \"compact\""),
                 said);
    }

    void aCapStopsTheChatBeforeTheServerIsAsked() {
        test::ScriptedServer server(128'000);
        answer(server, 30'000, 0);
        const test::Cli cli;
        test::CliChat chat(cli, chatWith(server) + QStringList{u"--set"_s, u"caps.session=0.15"_s});
        chat.prompt(u"one"_s);
        chat.prompt(u"two"_s);
        QCOMPARE(chat.events(u"error"_s).value(0)[u"code"].toString(), u"spending_cap"_s);
        QCOMPARE(server.requests().size(), 1);
    }

    void aDamagedStoreIsNamedByEveryCommandAndLeftAsItIs() {
        test::ScriptedServer server;
        const test::Cli cli;
        QFile store(cli.home() + u"/coppice.db"_s);
        const QByteArray damaged = QByteArray("SQLite format 3") + QByteArray(8000, 'x');
        QVERIFY(store.open(QIODevice::ReadWrite | QIODevice::Unbuffered) && store.write(damaged) > 0);
        for (const QStringList &call : {QStringList{u"sessions"_s},
                                        {u"report"_s},
                                        {u"doctor"_s},
                                        {u"import"_s, cli.folder()},
                                        QStringList{u"chat"_s, u"-p"_s, u"Hello"_s} + chatWith(server)}) {
            const test::Cli::Run run = cli.run(call);
            QVERIFY2(run.status == 1 && (run.out + run.err).contains("is damaged"), run.out + run.err);
        }
        QVERIFY(store.seek(0));
        QCOMPARE(store.readAll(), damaged);
    }

    void aWrongCallIsToldFromAFailure() {
        const test::Cli cli;
        const QList<std::pair<QString, int>> calls{{u"tree"_s, 2},
                                                   {u"tree 7"_s, 1},
                                                   {u"inspect seven"_s, 1},
                                                   {u"inspect 1 --request 1 --next"_s, 2},
                                                   {u"search"_s, 2},
                                                   {u"report --by week"_s, 2},
                                                   {u"report --since 2027-02-30"_s, 2},
                                                   {u"report --since 2027-02-02 --until 2027-02-01"_s, 2},
                                                   {u"report --format pdf"_s, 2}};
        for (const auto &[call, status] : calls) {
            const test::Cli::Run run = cli.run(call.split(u' '));
            QVERIFY2(run.status == status && run.out.isEmpty() && !run.err.isEmpty(), qPrintable(call));
        }
    }
};

COPPICE_TEST(RecordsTest)

} // namespace coppice

#include "records_test.moc"
