#include "mcp_bench.h"
#include "support/test_registry.h"
#include "tools/mcp/call_result.h"

#include <QJsonDocument>
#include <QTest>

namespace coppice::test {

class McpValuesTest : public QObject {
    Q_OBJECT

private slots:
    void namesFitEveryServiceAndNeverCollide() {
        const QStringList parts{
            "a", "a_", "_a", "a__a", "a.b", "a_b", "a b", "é", "è", QString(128, 'x'), QString(127, 'x')};
        QSet<QString> names;
        for (const QString &server : parts)
            for (const QString &tool : parts)
                names += mcp::listedTools(server, {QJsonObject{{"name", tool}}}).first().spec.name;
        QCOMPARE(names.size(), parts.size() * parts.size());
        for (const QString &name : names)
            QVERIFY2(name.contains(QRegularExpression("\\Amcp__[A-Za-z0-9_-]{1,59}\\z")), qPrintable(name));
    }

    void aSchemaBecomesAPlainObject() {
        const QJsonArray listing = QJsonDocument::fromJson(R"([{"name":"a"}, {"description":"no name"},
            {"name":"b","inputSchema":{"$schema":"x","required":null,"anyOf":[{"properties":{"p":{}}}]}}])")
                                       .array();
        const QList<mcp::ListedTool> tools = mcp::listedTools("s", listing);
        QCOMPARE(tools.size(), 2);
        QCOMPARE(tools[0].spec.schema.bytes, R"({"properties":{},"type":"object"})");
        QCOMPARE(tools[1].spec.schema.bytes, R"({"properties":{"p":{}},"type":"object"})");
    }

    void aResultHoldsOnlyWhatAModelAccepts_data() {
        QTest::addColumn<QByteArray>("result");
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char *name, const QByteArray &result, const QByteArray &text) {
            QTest::newRow(name) << result << text;
        };
        row("blank", R"({"content":[{"type":"text","text":" "}]})", "(no output)");
        row("structured", R"({"structuredContent":{"a":1}})", R"({"a":1})");
        row("sound", R"({"content":[{"data":"AAEC","mimeType":"audio/wav"}]})",
            "[3 bytes of audio/wav were left out.]");
        row("resource", R"({"content":[{"resource":{"uri":"x:y","blob":"aGk="}}]})", "Resource x:y\n\nhi");
        row("broken picture", R"({"content":[{"type":"image","data":"iVBORw0KGgoAAAAA"}]})",
            "[A picture was left out.");
    }
    void aResultHoldsOnlyWhatAModelAccepts() {
        QFETCH(QByteArray, result);
        QFETCH(QByteArray, text);
        const Blocks blocks = mcp::outputOf(QJsonDocument::fromJson(result).object()).blocks;
        QCOMPARE(blocks.size(), 1);
        QCOMPARE(textOf(blocks).left(text.size()), text);
    }
};

COPPICE_TEST(McpValuesTest)

} // namespace coppice::test

#include "mcp_values_test.moc"
