#include "settings/mcp_changes.h"
#include "support/test_registry.h"

#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

namespace coppice::test {
namespace {

const char *const usualEntry =
    "\"café.files\": {\n\"command\": \"npx\",\n\"args\": [\"-y\", 8080, \"~/Žluť\u00A0//,]\"],\n"
    "\"env\": {\"a.b\": true}, \"alwaysAllow\": []}";

McpServerSettings usualServer() {
    return {.command = "npx", .arguments = {"-y", "8080", "~/Žluť\u00A0//,]"}, .environment = {{"a.b", "true"}}};
}

} // namespace

class McpSettingsTest : public QObject {
    Q_OBJECT

private slots:
    void aFileMeansTheSameHoweverItWasSaved_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QString text = u"{\"mcpServers\": {\n%1}}"_s.arg(usualEntry);
        QTest::newRow("clean") << text.toUtf8();
        QTest::newRow("byte-order mark") << "\xEF\xBB\xBF" + text.toUtf8();
        QTest::newRow("CRLF and blank lines") << ("\n" + text + "\n").toUtf8().replace("\n", "\r\n\r\n");
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom).encode(text));
    }
    void aFileMeansTheSameHoweverItWasSaved() {
        QFETCH(QByteArray, bytes);
        const QTemporaryDir folder;
        const Home home = Home::in(folder.path());
        QFile file(home.settingsFile());
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) > 0 && file.flush());
        QVERIFY(loadSettings(home).value().mcp.servers.value("café.files") == usualServer());
    }

    void aFileInAnOldEncodingIsRefusedAndNotMisread() {
        const QTemporaryDir folder;
        const Home home = Home::in(folder.path());
        QFile file(home.settingsFile());
        const QByteArray latin1 = u"{\"mcpServers\":\n{\"a\": {\"command\": \"café\"}}}"_s.toLatin1();
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(latin1) > 0 && file.flush());
        QVERIFY(loadSettings(home).error().message.endsWith("line 2: a letter cannot be read. Save it as UTF-8."));
    }

    void whatManualsPrintCanBePasted_data() {
        QTest::addColumn<QString>("form");
        for (const char *form :
             {"%1", "{%1}", "\"mcpServers\": {%1}", "\uFEFF\r\n{\u00A0\"mcpServers\": {%1}}\n\n",
              "```json\n{ // yours\n%1, // more\n}\n```", "%1,", "{\"inputs\": [], \"servers\": {%1}}"})
            QTest::newRow(QByteArray(form).simplified()) << form;
    }
    void whatManualsPrintCanBePasted() {
        QFETCH(QString, form);
        const QTemporaryDir folder;
        const Home home = Home::in(folder.path());
        QVERIFY(changeSettings(home, changesToAddMcpServers(form.arg(usualEntry)).value()));
        QVERIFY(!QFile::permissions(home.settingsFile()).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        QVERIFY(loadSettings(home).value().mcp.servers.value("café.files") == usualServer());
    }

    void aBadEntryIsRefusedWithItsCause() {
        const auto refusalOf = [](const QString &text) { return changesToAddMcpServers(text).error().message; };
        QCOMPARE(refusalOf("{\"a\": {}}"), "a must have either a \"command\" or a \"url\".");
        QVERIFY(refusalOf("{\"a\": {\"command\": \"x\", \"args\": \"-y\"}}").startsWith("a.args must be a list"));
        QVERIFY(refusalOf("{\"command\": \"x\"}").startsWith("Give the server a name"));
        QVERIFY(refusalOf("{\n\"a\" 1}").endsWith("in line 2."));
    }

    void aSwitchOutranksTheEntryAndGoesWithItsServer() {
        const QTemporaryDir folder;
        const Home home = Home::in(folder.path());
        const auto mcp = [&] { return loadSettings(home).value().mcp; };
        QVERIFY(changeSettings(
            home, changesToAddMcpServers("\"a\": {\"command\": \"x\", \"disabledTools\": [\"t.1\"]}").value()));
        QVERIFY(mcp().isOn("a") && !mcp().isOn("a", "t.1"));
        QVERIFY(changeSettings(home, {changeOfMcpSwitch("a/t.1", true)}));
        QVERIFY(mcp().isOn("a", "t.1"));
        QVERIFY(changeSettings(home, changesToRemoveMcpServer("a", mcp())));
        QVERIFY(mcp().servers.isEmpty() && mcp().switches.isEmpty());
    }
};

COPPICE_TEST(McpSettingsTest)

} // namespace coppice::test

#include "mcp_settings_test.moc"
