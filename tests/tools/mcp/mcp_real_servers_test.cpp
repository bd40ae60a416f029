#include "mcp_bench.h"
#include "support/needs.h"
#include "support/test_registry.h"
#include "tools/shell/process_group.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QTest>

namespace coppice::test {
namespace {

QString nodeModulesWithMcpSdk() {
    const QString modules = QDir::cleanPath(programPath("mcp-server-everything") + "/../..");
    return QFile::exists(modules + "/@modelcontextprotocol/server") ? modules : QString();
}

McpServerSettings everythingServer(const QString &transport) {
    return {.command = "mcp-server-everything", .arguments = {transport}};
}

McpServerSettings statelessServer() {
    return {.command = "node",
            .arguments = {COPPICE_SOURCE_DIR "/tests/tools/mcp/sdk_server.cjs"},
            .environment = {{"NODE_PATH", nodeModulesWithMcpSdk()}}};
}

// A server that listens on the port in its PORT variable.
class HostedMcp {
public:
    explicit HostedMcp(McpServerSettings program) : m_program(std::move(program)) {
        QTcpServer finder;
        finder.listen(QHostAddress::LocalHost);
        m_port = finder.serverPort();
    }

    // With an empty `path` the program is left for the client to start.
    McpServerSettings reachedAt(const QString &path) {
        if (path.isEmpty())
            return m_program;
        m_process.reset();
        m_process = std::make_unique<ProcessGroup>();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PORT", QString::number(m_port));
        environment.insert("NODE_PATH", nodeModulesWithMcpSdk());
        m_process->setProcessEnvironment(environment);
        m_process->start(m_program.command, m_program.arguments);
        waitUntil([this] {
            QTcpSocket socket;
            socket.connectToHost(QHostAddress::LocalHost, m_port);
            return socket.waitForConnected();
        });
        return serverAt(u"http://127.0.0.1:%1%2"_s.arg(m_port).arg(path));
    }

private:
    McpServerSettings m_program;
    quint16 m_port = 0;
    std::unique_ptr<ProcessGroup> m_process;
};

} // namespace

class McpRealServersTest : public QObject {
    Q_OBJECT

private slots:
    void everythingWorksOverEachTransport_data() {
        QTest::addColumn<QString>("transport");
        QTest::addColumn<QString>("path");
        QTest::newRow("stdio") << "stdio" << "";
        QTest::newRow("streamable HTTP") << "streamableHttp" << "/mcp";
        QTest::newRow("SSE, found by itself") << "sse" << "/sse";
    }
    void everythingWorksOverEachTransport() {
        COPPICE_NEEDS(programPath("mcp-server-everything"));
        QFETCH(QString, transport);
        QFETCH(QString, path);
        HostedMcp host(everythingServer(transport));
        McpBench bench(host.reachedAt(path));
        QCOMPARE(bench.problemOfStart(), "");
        QCOMPARE(bench.status().revision, "2025-11-25");

        QCOMPARE(said(bench.use("echo", {{"message", "žluťoučký\n🐴"}})), "Echo: žluťoučký\n🐴");
        VERIFY_HAS(said(bench.use("get-sum", {{"a", 2}, {"b", 40}})), "42");
        QCOMPARE(bench.use("get-sum", {{"a", "two"}}).outcome, Outcome::Failed);
        QCOMPARE(blocksOf<Image>(bench.use("get-tiny-image").blocks).size(), 1);
        VERIFY_HAS(said(bench.use("get-resource-links", {{"count", 1}})), "Resource demo://");
        VERIFY_HAS(said(bench.use("get-structured-content", {{"location", "Chicago"}})), "temperature");

        bench.begin("mcp__s__trigger-long-running-operation", {{"duration", 600}, {"steps", 6000}});
        QVERIFY(waitUntil([&] { return bench.printed.contains("2 of 6000"); }));
        bench.toolbox().stop();
        QCOMPARE(bench.result().outcome, Outcome::Stopped);
        QCOMPARE(said(bench.use("echo", {{"message", "again"}})), "Echo: again");
        QCOMPARE(bench.warnings, QStringList());
    }

    void aCallReachesAServerThatWasRestartedMeanwhile() {
        COPPICE_NEEDS(programPath("mcp-server-everything"));
        HostedMcp host(everythingServer("streamableHttp"));
        McpBench bench(host.reachedAt("/mcp"));
        QCOMPARE(bench.problemOfStart(), "");
        host.reachedAt("/mcp");
        QCOMPARE(said(bench.use("echo", {{"message", "back"}})), "Echo: back");
    }

    void filesystemWorksInTheSessionsFolder() {
        COPPICE_NEEDS(programPath("mcp-server-filesystem"));
        McpBench bench({.command = "mcp-server-filesystem", .arguments = {"${workspaceFolder}"}});
        QCOMPARE(bench.problemOfStart(), "");
        const QString text = QString("café\n").repeated(200'000);
        QCOMPARE(bench.use("write_file", {{"path", bench.path("é.txt")}, {"content", text}}).outcome, Outcome::Done);
        QVERIFY(bench.get("é.txt") == text.toUtf8());
        QVERIFY(said(bench.use("read_text_file", {{"path", bench.path("é.txt")}})) == text.toUtf8());
        QCOMPARE(bench.use("list_directory", {{"path", bench.userHome}}).outcome, Outcome::Failed);
    }

    void aServerSeesOnlyTheKeysThatItsEntryNames() {
        COPPICE_NEEDS(programPath("mcp-server-everything"));
        const QByteArrayList variables{"OPENAI_API_KEY", "COPPICE_API_KEY", "WORK_LLM", "TRACKER_TOKEN"};
        for (const QByteArray &name : variables)
            qputenv(name, "secret of " + name);
        McpServerSettings server = everythingServer("stdio");
        server.environment["TOKEN"] = "${TRACKER_TOKEN}";
        McpBench bench(server);
        bench.settings.servers["work"].keyVariable = "WORK_LLM";
        bench.reopen();
        QCOMPARE(bench.problemOfStart(), "");
        const Utf8 environment = said(bench.use("get-env"));
        for (const QByteArray &name : variables)
            qunsetenv(name);
        VERIFY_HAS(environment, "\"TOKEN\": \"secret of TRACKER_TOKEN\"");
        QCOMPARE(environment.count("secret of"), 1);
    }

    void theStatelessRevisionWorksOverEachTransport_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("delay");
        QTest::newRow("stdio") << "" << "0";
        QTest::newRow("stdio, too slow for the probe") << "" << "3200";
        QTest::newRow("HTTP") << "/mcp" << "0";
    }
    void theStatelessRevisionWorksOverEachTransport() {
        COPPICE_NEEDS(nodeModulesWithMcpSdk());
        QFETCH(QString, path);
        QFETCH(QString, delay);
        McpServerSettings program = statelessServer();
        program.environment["DELAY_MS"] = delay;
        HostedMcp host(program);
        McpBench bench(host.reachedAt(path));
        QCOMPARE(bench.problemOfStart(), "");
        QCOMPARE(bench.status().revision, "2026-07-28");

        // Over HTTP the server refuses a call unless this argument is in a header too.
        QCOMPARE(said(bench.use("greet", {{"place", "Oslo"}})), "Hello, Oslo");
        QCOMPARE(said(bench.use("greet", {{"place", "Plzeň\r\nX: y"}})), "Hello, Plzeň\r\nX: y");

        QCOMPARE(said(bench.use("grow")), "grown");
        QVERIFY(waitUntil([&] { return bench.toolNames().contains("late"); }));

        bench.begin("mcp__s__hang", {});
        QVERIFY(waitUntil([&] { return bench.printed.contains("hanging"); }));
        bench.toolbox().stop();
        QCOMPARE(bench.result().outcome, Outcome::Stopped);
        QVERIFY(waitUntil([&] { return said(bench.use("cancelled")) == "true"; }));
    }
};

COPPICE_TEST(McpRealServersTest)

} // namespace coppice::test

#include "mcp_real_servers_test.moc"
