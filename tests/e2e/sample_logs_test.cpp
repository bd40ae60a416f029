#include "support/cli.h"
#include "support/needs.h"
#include "support/scripted_server.h"

#include "support/test_registry.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QRegularExpression>
#include <QTest>

namespace coppice::test {

// Real logs of pi, Claude Code and Codex, with totals that were worked out apart from Coppice.
class SampleLogsTest : public QObject {
    Q_OBJECT

    const QString m_logs = fixturePath(u"logs"_s);

    QJsonObject expected() const {
        QFile file(m_logs + u"/expected.json"_s);
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    }

    static QString countsIn(const QJsonValue &totals) {
        QString counts;
        for (const char *name : {"requests", "uncached_input", "cache_read", "cache_write", "cache_write_1h", "output"})
            counts += u"%1=%2 "_s.arg(QLatin1StringView(name)).arg(totals[QLatin1StringView(name)].toInteger(-1));
        return counts;
    }

    // The calls (+) and results (-) of a request in order, with a dot for whatever else a user or a model said.
    static QStringList callsAndResults(const QJsonObject &body) {
        QStringList steps;
        for (const auto &each : body[body.contains(u"input") ? u"input" : u"messages"].toArray()) {
            const QJsonValue message = each;
            if (message[u"type"] == u"function_call"_s)
                steps += u'+' + message[u"call_id"].toString();
            else if (message[u"type"] == u"function_call_output"_s)
                steps += u'-' + message[u"call_id"].toString();
            else if (message[u"role"] == u"tool"_s)
                steps += u'-' + message[u"tool_call_id"].toString();
            else if (message[u"content"][0][u"type"] != u"tool_result"_s && message[u"role"] == u"user"_s)
                steps += u"."_s;
            for (const auto &call : message[u"tool_calls"].toArray())
                steps += u'+' + call[u"id"].toString();
            for (const auto &block : message[u"content"].toArray()) {
                if (block[u"type"] == u"tool_use"_s)
                    steps += u'+' + block[u"id"].toString();
                if (block[u"type"] == u"tool_result"_s)
                    steps += u'-' + block[u"tool_use_id"].toString();
            }
        }
        return steps;
    }

    static bool pairsEveryCall(const QJsonObject &body) {
        static const QRegularExpression soundId(u"^[A-Za-z0-9_-]{1,64}$"_s);
        QSet<QString> open;
        QSet<QString> used;
        for (const QString &step : callsAndResults(body)) {
            const QString id = step.mid(1);
            if (step.startsWith(u'+') && soundId.match(id).hasMatch() && !used.contains(id)) {
                open += id;
                used += id;
            } else if (step == u"." ? !open.isEmpty() : !step.startsWith(u'-') || !open.remove(id)) {
                return false;
            }
        }
        return open.isEmpty();
    }

    static QString summaryOfSixSections() {
        QString summary;
        for (const char *section :
             {"Goal", "Constraints", "Progress", "Key Decisions", "Next Steps", "Critical Context"})
            summary += u"## %1\n%2\n\n"_s.arg(QLatin1StringView(section),
                                              u"The work went on as the user asked. "_s.repeated(12));
        return summary;
    }

private slots:
    void init() { COPPICE_NEEDS(m_logs); }

    void eachFileHasItsTotalsFromTheLogAndOnceImported() {
        const QJsonObject files = expected()[u"files"].toObject();
        QVERIFY(!files.isEmpty());
        for (auto file = files.begin(); file != files.end(); ++file) {
            const Cli cli;
            const QString path = m_logs + u'/' + file.key();
            const QString wanted = file.key() + countsIn(file.value());
            QCOMPARE(file.key() + countsIn(cli.run({u"report"_s, u"--json"_s, u"--logs"_s, path}).json()[u"total"]),
                     wanted);
            QVERIFY(QDir(cli.home()).isEmpty());
            QCOMPARE(cli.run({u"import"_s, path}).status, 0);
            QCOMPARE(file.key() + countsIn(cli.run({u"report"_s, u"--json"_s}).json()[u"total"]), wanted);
        }
    }

    void togetherTheyCountEachRequestOnceAndTakeLessRoom() {
        const Cli cli;
        const QString wanted = countsIn(expected()[u"total"]);
        QCOMPARE(countsIn(cli.run({u"report"_s, u"--json"_s, u"--logs"_s, m_logs}).json()[u"total"]), wanted);
        QCOMPARE(cli.run({u"import"_s, m_logs}).status, 0);
        QCOMPARE(countsIn(cli.run({u"report"_s, u"--json"_s}).json()[u"total"]), wanted);
        QCOMPARE(cli.run({u"import"_s, u"--json"_s, m_logs}).json()[u"entries"], 0);

        const auto bytesIn = [](const QString &folder) {
            qint64 bytes = 0;
            for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
                bytes += files.nextFileInfo().size();
            return bytes;
        };
        QVERIFY(bytesIn(cli.home()) < bytesIn(m_logs) * 6 / 10);
    }

    void eachGoesOnFromItsLeaf_data() {
        QTest::addColumn<QString>("api");
        QTest::addColumn<qint64>("window");
        QTest::newRow("Chat Completions") << u"openai-completions"_s << qint64{400'000};
        QTest::newRow("Messages") << u"anthropic-messages"_s << qint64{400'000};
        QTest::newRow("Responses") << u"openai-responses"_s << qint64{400'000};
        QTest::newRow("a window that most do not fit") << u"openai-completions"_s << qint64{16'000};
    }

    void eachGoesOnFromItsLeaf() {
        QFETCH(QString, api);
        QFETCH(qint64, window);
        const Cli cli;
        const QJsonArray sessions = cli.run({u"import"_s, u"--json"_s, m_logs}).json()[u"new_sessions"].toArray();
        QVERIFY(sessions.size() >= 30);

        ScriptedServer server(window);
        QStringList refusals;
        server.setHandler([&](const ReceivedRequest &request) {
            const QJsonObject body = request.json();
            const qsizetype textBytes =
                QString::fromUtf8(request.body).remove(QRegularExpression(u"[A-Za-z0-9+/]{1000,}"_s)).size();
            if (!pairsEveryCall(body) || textBytes / 5 > window) {
                refusals += u"%1 bytes: %2"_s.arg(textBytes).arg(callsAndResults(body).join(u' ').right(2000));
                return ScriptedReply::error(400, u"A call is parted from its result, or the prompt is too long."_s);
            }
            const Answer answer{.text = summaryOfSixSections().toUtf8(), .pieceSize = 4000};
            return api == u"anthropic-messages" ? messagesReply(answer)
                   : api == u"openai-responses" ? responsesReply(answer)
                                                : chatReply(answer);
        });
        for (const auto &session : sessions) {
            const qsizetype before = server.requests().size();
            const Cli::Run run = cli.run({u"chat"_s, u"--session"_s, session.toString(), u"--base-url"_s,
                                          server.baseUrl(), u"--api"_s, api, u"--model"_s, u"scripted"_s,
                                          u"--context-window"_s, QString::number(window), u"-p"_s, u"Please go on."_s});
            QVERIFY2(run.status == 0 && refusals.isEmpty(),
                     session.toString().toUtf8() + ": " + run.err + refusals.join(u'\n').toUtf8());
            QVERIFY(std::ranges::any_of(server.requests().mid(before), [](const ReceivedRequest &request) {
                return request.body.contains("Please go on.") && request.body.contains("Coppice");
            }));
        }
    }
};

COPPICE_TEST(SampleLogsTest)

} // namespace coppice::test

#include "sample_logs_test.moc"
