#include "provider_fixture.h"
#include "providers/local/local_engine.h"
#include "providers/services.h"
#include "support/llama_server.h"
#include "support/model_hub.h"
#include "support/test_registry.h"

#include <QSignalSpy>

#include <csignal>

namespace coppice::test {

class LocalEngineTest : public QObject {
    Q_OBJECT

    const QByteArray m_weights = "GGUF" + QByteArray("0123456789").repeated(10'000);

    struct Fixture : ClientFixture {
        LocalEngine &engine = client.localEngine();
        QString file = home.dataFolder + u"/models/small.gguf"_s;

        explicit Fixture(const QByteArray &weights) {
            settings.engine = {.program = "false", .downloadUrl = publishModel(server, weights)};
        }
        QString failureOfDownload() {
            const Result<void> result = awaited(engine.download());
            return result ? QString() : result.error().message;
        }
        QByteArray downloaded() const {
            QFile device(file);
            return device.open(QIODevice::ReadOnly) ? device.readAll() : QByteArray();
        }
    };

    static pid_t serverOf(const LocalEngine &engine) {
        for (const QProcess *process : engine.findChildren<QProcess *>())
            if (process->processId() > 0)
                return static_cast<pid_t>(process->processId());
        return 0;
    }

private slots:
    void aDownloadShowsItsProgressAndIsChecked() {
        Fixture fixture(m_weights);
        const QSignalSpy changes(&fixture.engine, &LocalEngine::changed);
        QCOMPARE(fixture.failureOfDownload(), QString());
        QCOMPARE(fixture.downloaded(), m_weights);
        QCOMPARE(changes[changes.size() - 3][0].value<EngineStatus>().bytesDone, m_weights.size());
        QCOMPARE(changes[changes.size() - 2][0].value<EngineStatus>().stage, EngineStatus::Stage::Checking);
    }

    void theAddressOfAFilesPageWorksToo() {
        Fixture fixture(m_weights);
        fixture.settings.engine.downloadUrl.replace("/resolve/", "/blob/");
        QCOMPARE(fixture.failureOfDownload(), QString());
        QCOMPARE(fixture.downloaded(), m_weights);
    }

    void aPausedDownloadGoesOnWhereItStopped_data() {
        QTest::addColumn<bool>("takesRanges");
        QTest::newRow("with ranges") << true;
        QTest::newRow("without") << false;
    }
    void aPausedDownloadGoesOnWhereItStopped() {
        QFETCH(bool, takesRanges);
        Fixture fixture(m_weights);
        const ScriptedReply whole = ScriptedReply::http(200, "application/octet-stream", m_weights);
        fixture.server.serve("/blob", whole.splitEvery(40'000).heldAt(1));
        const auto first = fixture.engine.download();
        const qint64 arrived = 40'000 - whole.pieces.first().size();
        QTRY_COMPARE(fixture.engine.status().bytesDone, arrived);
        fixture.engine.stop();
        QCOMPARE(awaited(first).error().code, ErrorCode::Cancelled);
        QVERIFY(!fixture.engine.hasModel());

        fixture.server.serve("/blob",
                             takesRanges ? ScriptedReply::http(206, "text/plain", m_weights.mid(arrived)) : whole);
        QCOMPARE(fixture.failureOfDownload(), QString());
        QCOMPARE(fixture.server.lookUps().last().headers["range"], "bytes=" + QByteArray::number(arrived) + '-');
        QCOMPARE(fixture.downloaded(), m_weights);
    }

    void aDamagedDownloadIsDeleted() {
        for (const QByteArray &damaged : {QByteArray(m_weights).replace('7', '8'), QByteArray(m_weights + "more")}) {
            Fixture fixture(m_weights);
            fixture.server.serve("/blob", ScriptedReply::http(200, "text/plain", damaged));
            VERIFY_CONTAINS(fixture.failureOfDownload(), u"checksum");
            QVERIFY(QFileInfo(fixture.file).dir().isEmpty());
        }
    }

    void whatCannotWorkIsSaidBeforeAnyDownload() {
        Fixture fixture(m_weights);
        fixture.settings.engine.program = "no-such-program";
        VERIFY_CONTAINS(fixture.failureOfDownload(), u"no-such-program");
        fixture.settings.engine = {.program = "false", .modelFile = QCoreApplication::applicationFilePath()};
        VERIFY_CONTAINS(fixture.failureOfDownload(), u"not a model in the GGUF format");
        QVERIFY(fixture.server.lookUps().isEmpty());
    }

    void aModelThatDoesNotLoadIsReportedInTheServersWords() {
        COPPICE_NEEDS_LLAMA();
        Fixture fixture(m_weights);
        fixture.settings.engine.program.clear();
        QCOMPARE(fixture.failureOfDownload(), QString());
        const Result<Model> model = awaited(fixture.client.complete({.id = "managed/small"}));
        QVERIFY(!model);
        VERIFY_CONTAINS(model.error().message, QRegularExpression("could not load the model: .*(error|failed)"));
        QCOMPARE(fixture.engine.status().stage, EngineStatus::Stage::Failed);
    }

    void theEngineAnswersComesBackAfterACrashAndEndsWithItsClient() {
        COPPICE_NEEDS_LLAMA();
        auto fixture = std::make_unique<ClientFixture>();
        fixture->settings.engine = {.modelFile = testModelPath(), .contextWindow = 1024, .arguments = {"-t", "1"}};
        const LocalEngine &engine = fixture->client.localEngine();
        const Model model = awaited(fixture->client.complete({.baseUrl = managedBaseUrl})).value();
        QCOMPARE(model.contextWindow, 1024);
        Request request = requestTo(model);
        request.maxOutput = 4;
        QVERIFY(!textOf(fixture->send(request).blocks).isEmpty());

        const pid_t first = serverOf(engine);
        QVERIFY(first > 0 && ::kill(first, SIGKILL) == 0);
        QTRY_COMPARE(engine.status().stage, EngineStatus::Stage::Loading);
        QVERIFY(!textOf(fixture->send(request).blocks).isEmpty());

        const pid_t second = serverOf(engine);
        fixture.reset();
        QVERIFY(second > 0 && !QFile::exists(u"/proc/%1"_s.arg(second)));
    }
};

COPPICE_TEST(LocalEngineTest)

} // namespace coppice::test

#include "local_engine_test.moc"
