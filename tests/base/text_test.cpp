#include "base/text.h"
#include "base/valid_json.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice {

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void cutsNeverSplitACodePoint() {
        const Utf8 text = u"aé漢😀z"_s.toUtf8();
        for (qsizetype bytes = 0; bytes <= text.size() + 1; ++bytes) {
            for (const Utf8 &part : {headOf(text, bytes), tailOf(text, bytes)}) {
                QVERIFY(part.isValidUtf8());
                QVERIFY(part.size() <= bytes && part.size() > bytes - 4);
            }
        }
    }

    void brokenBytesBecomeReplacementCharacters() { QCOMPARE(toValidUtf8("a\xFFz"), u"a\uFFFDz"_s.toUtf8()); }

    void halfOfASurrogatePairInJsonBecomesAReplacementCharacter() {
        QCOMPARE(toValidJson("\\ud83d, \\uDE00, \\\\ud83d and \\ud83d\\uDE00"),
                 u"\uFFFD, \uFFFD, \\\\ud83d and \\ud83d\\uDE00"_s.toUtf8());
    }

    void anExcerptIsOneLineAndSaysWhenItWasCut() {
        QCOMPARE(excerptOf("one\n  two", 20), u"one two"_s);
        QCOMPARE(excerptOf("one two three", 7), u"one two…"_s);
        QCOMPARE(excerptOf(u"a😀b"_s.toUtf8(), 2), u"a…"_s);
    }

    void countsAreShortened() {
        QCOMPARE(shortCount(999), u"999"_s);
        QCOMPARE(shortCount(8192), u"8.2k"_s);
        QCOMPARE(shortCount(131'072), u"131k"_s);
        QCOMPARE(shortCount(999'999), u"1M"_s);
    }

    void promptsAreBuiltIn() { QVERIFY(promptText(u"system.md"_s).contains("Coppice")); }
};

COPPICE_TEST(TextTest)

} // namespace coppice

#include "text_test.moc"
