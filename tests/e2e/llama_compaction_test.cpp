#include "compaction/summary_check.h"
#include "settings/home.h"
#include "support/cli.h"
#include "support/llama_server.h"
#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

// A chat over pasted documents with real weights on a real llama-server, judged by what the server says it had cached.
class LlamaCompactionTest : public QObject {
    Q_OBJECT

    static QStringList documents() {
        QString text;
        for (const char *name : {"GPL-3", "Apache-2.0", "GFDL-1.3", "MPL-2.0", "LGPL-2.1", "Artistic"})
            if (QFile file(u"/usr/share/common-licenses/"_s + QLatin1StringView(name)); file.open(QIODevice::ReadOnly))
                text += QString::fromUtf8(file.readAll()).simplified();
        QStringList pieces;
        for (qsizetype at = 0; at < text.size(); at += 3000)
            pieces += text.mid(at, 3000);
        return pieces;
    }

    // Left to itself so small a model rambles up to the cap, which takes a processor many minutes for each summary.
    static QString briefSections() {
        QString grammar = u"root ::="_s;
        for (const QByteArray &section : summarySections())
            grammar += u" \"%1:\" word{6} \"\\n\""_s.arg(QString::fromUtf8(section));
        return grammar + u"\nword ::= \" \" [A-Za-z]{2,12}"_s;
    }

    static bool isWorkingAside(const CliChat &chat) {
        const QStringList working{u"summarising"_s, u"warming"_s};
        const QStringList resting{u"ready"_s, u"applied"_s, u"dropped"_s, u"none"_s};
        bool works = false;
        for (const QJsonObject &status : chat.events(u"status"_s)) {
            const QString state = status[u"state"].toString();
            works = working.contains(state) || (works && !resting.contains(state));
        }
        return works;
    }

    static QJsonObject firstWith(const QList<QJsonObject> &events, const QString &key, const QString &value) {
        const auto found = std::ranges::find_if(events, [&](const QJsonObject &event) { return event[key] == value; });
        return found == events.end() ? QJsonObject() : *found;
    }

private slots:
    void theFirstTurnAfterEachCompactionIsCached() {
        COPPICE_NEEDS_LLAMA();
        COPPICE_NEEDS(documents());
        LlamaServer llama;
        must(llama.start(u"-c 8192 -t 1 --seed 1 --grammar"_s.split(u' ') << briefSections()));
        const Cli cli;
        // At the usual threshold a processor takes five times as long, since reading slows down as the context fills.
        CliChat chat(cli, {u"--base-url"_s, llama.baseUrl(), u"--max-output"_s, u"2"_s, u"--set"_s,
                           u"context.thresholdPercent=40"_s});
        chat.setPatience(std::chrono::minutes(10));
        QVERIFY2(!chat.await(u"ready"_s).isEmpty(), chat.transcript());

        int compactions = 0;
        for (QStringList left = documents(); compactions < 3;) {
            QVERIFY2(!left.isEmpty(), chat.transcript());
            const QString message = left.takeFirst() + u"\n\nWhat is this part about, in one sentence?"_s;
            const QList<QJsonObject> turn = chat.prompt(message);
            const QJsonObject usage = firstWith(turn, u"type"_s, u"usage"_s);
            QVERIFY2(!usage.isEmpty() && chat.events(u"error"_s).isEmpty(), chat.transcript());

            if (!firstWith(turn, u"kind"_s, u"rewrite"_s).isEmpty()) {
                const qint64 cached = usage[u"cached"].toInteger();
                const qint64 history = usage[u"prompt"].toInteger() - llama.countTokens(message);
                qInfo("After compaction %d, %lld of %lld tokens were cached", ++compactions, cached, history);
                QVERIFY2(cached * 10 >= history * 9, chat.transcript());
            }
            // The user reads the answer and finds the next document.
            QVERIFY2(QTest::qWaitFor([&] { return !isWorkingAside(chat); }, 600'000), chat.transcript());
        }
        QCOMPARE(chat.finish(), 0);

        const Store store = must(Store::open(Home::in(cli.home()).storeFile()));
        const Tree tree = must(store.entries().tree(chat.session().toLongLong()));
        QCOMPARE(
            std::ranges::count_if(tree.nodes(), [](const Node &node) { return node.marks.testFlag(Node::Compacts); }),
            3);
    }
};

COPPICE_TEST(LlamaCompactionTest)

} // namespace coppice::test

#include "llama_compaction_test.moc"
