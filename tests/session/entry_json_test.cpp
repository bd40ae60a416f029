#include "session/entry_json.h"
#include "support/test_registry.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

namespace coppice {

class EntryJsonTest : public QObject {
    Q_OBJECT

    static QList<Body> everyKindWith(const QByteArray &bytes) {
        const QString text = QString::fromUtf8("x" + bytes);
        const RawJson raw{bytes};
        const Blocks blocks{Text{bytes, Spill{Hash::of(bytes), 7}, raw}, Image{text, bytes},
                            Reasoning{bytes, raw, true}, ToolCall{text, text, bytes, raw}};
        return {
            Setup{{text, text, text, text, 1, 2, false, false},
                  {text, 0.1, 1.0, true, raw},
                  {{text, bytes}},
                  {{text, bytes, raw}},
                  text},
            UserMessage{blocks},
            AssistantMessage{blocks, text, Outcome::Failed, Error{ErrorCode::SpendingCap, text}, 1LL << 60, 2},
            ToolResult{text, text, blocks, Outcome::Stopped, bytes, false},
            Note{text, bytes},
            Rewrite{
                {{3, Replacement::Reason::LeftOut, bytes}},
                Compaction{
                    bytes, bytes, 4, Compaction::Method::Imported, {text}, {text, {}}, {{text, bytes}}, bytes, {2, 3}},
                5,
                6,
                true},
            Rewrite{.compaction = Compaction{}},
            BranchSummary{bytes, 8}};
    }

private slots:
    void anyEntryReadsBackTheSame() {
        QRandomGenerator random(1);
        QByteArrayList samples{
            "", R"({"b": 1.0, "a":-0.0})", "\uFEFFbom", QByteArray("\0\x01\"\\\n", 5), "漢😀", "\xED\xA0\x80"};
        while (samples.size() < 50) {
            QByteArray &bytes = samples.emplaceBack(random.bounded(40), ' ');
            const int limit = random.bounded(2) == 0 ? 128 : 256;
            std::ranges::generate(bytes, [&] { return static_cast<char>(random.bounded(limit)); });
        }
        for (const QByteArray &bytes : samples) {
            for (const Body &body : everyKindWith(bytes)) {
                const Entry entry{9, 8, 1'800'000'000'000, body};
                const QByteArray json = toJson(entry);
                QVERIFY2(QJsonDocument::fromJson(json).isObject(), json);
                QVERIFY2(entryFromJson(json) == entry, json);
                QVERIFY2(bodyFromJson(bodyToJson(body)) == body, json);
            }
        }
    }

    void whatIsNoEntryIsRefused() {
        for (const char *json : {"", "[]", R"({"id":1,"body":{"type":"user")", R"({"id":"1"})",
                                 R"({"body":{"type":"poem"}})", R"({"body":{"type":"tool_result","outcome":"maybe"}})"})
            QVERIFY2(!entryFromJson(json), json);
    }
};

COPPICE_TEST(EntryJsonTest)

} // namespace coppice

#include "entry_json_test.moc"
