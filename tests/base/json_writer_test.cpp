#include "base/json_writer.h"
#include "support/test_registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

namespace coppice {

class JsonWriterTest : public QObject {
    Q_OBJECT

private slots:
    void keepsTheOrderOfKeysAndRawBytes() {
        JsonWriter json;
        json.object([&] {
            json.field("z", 1).field("a", RawJson{R"({"n":1.0})"});
            json.key("list").array([&] { json.value(true).value(nullptr).value(0.7).object([] {}); });
        });
        QCOMPARE(json.bytes(), R"({"z":1,"a":{"n":1.0},"list":[true,null,0.7,{}]})"_ba);
    }

    void everyCharacterSurvivesAParser() {
        QString text = u"é漢😀"_s;
        for (char16_t code = 0; code < 128; ++code)
            text += QChar(code);
        text = text.repeated(40) + QString(5000, u'\1');
        JsonWriter json;
        json.array([&] { json.value(text); });
        QCOMPARE(QJsonDocument::fromJson(json.bytes()).array().first().toString(), text);
    }
};

COPPICE_TEST(JsonWriterTest)

} // namespace coppice

#include "json_writer_test.moc"
