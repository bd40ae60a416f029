#include "support/test_registry.h"
#include "ui/transcript/text/diff_blocks.h"
#include "ui/transcript/text/highlighter.h"

#include <QTest>

namespace coppice {
namespace {

QStringList stretchesIn(const QString &text, const QList<Span> &spans, Span::Tone tone) {
    QStringList found;
    for (const Span &span : spans)
        if (span.tone == tone)
            found += text.mid(span.start, span.length);
    return found;
}

} // namespace

class ColouringTest : public QObject {
    Q_OBJECT

private slots:
    void findsKeywordsAndComments_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("keyword");
        QTest::addColumn<QString>("comment");
        QTest::newRow("C++") << u"auto s = \"😀\"; // a/b"_s << u"auto"_s << u"// a/b"_s;
        QTest::newRow("ts") << u"const r = /a\\/b/; // note"_s << u"const"_s << u"// note"_s;
        QTest::newRow("py") << u"def f(): pass # note"_s << u"def"_s << u"# note"_s;
        QTest::newRow("rs") << u"fn f() {} /* a\nb */"_s << u"fn"_s << u"/* a\nb */"_s;
        QTest::newRow("sh") << u"if true; then :; fi # note"_s << u"if"_s << u"# note"_s;
        QTest::newRow("php") << u"<?php echo 1; // note"_s << u"echo"_s << u"// note"_s;
    }
    void findsKeywordsAndComments() {
        QFETCH(QString, code);
        QFETCH(QString, keyword);
        QFETCH(QString, comment);
        const QList<Span> spans = m_highlighter.highlight(code, QString::fromUtf8(QTest::currentDataTag())).result();
        QVERIFY(stretchesIn(code, spans, Span::Tone::Keyword).contains(keyword));
        QCOMPARE(stretchesIn(code, spans, Span::Tone::Muted), QStringList{comment});
    }

    void anUnknownLanguageStaysPlain() {
        for (const QString &language : {u"nosuch"_s, u"constructor"_s, u"../core"_s, u"meta"_s, QString()})
            QVERIFY(m_highlighter.highlight(u"if (1) {}"_s, language).result().isEmpty());
    }

    void aRemovedCommentIsNoFileHeader() {
        const Utf8 diff = "--- a/x.sql\n+++ b/x.sql\n@@ -1,2 +1 @@\n--- old\n-gone\n kept\n";
        const TextBlock block = diffBlocks(diff).first();
        QCOMPARE(stretchesIn(block.text, block.spans, Span::Tone::Removed), (QStringList{u"--- old"_s, u"-gone"_s}));
        QCOMPARE(sizeOfDiff(diff).removed, 2);
        QCOMPARE(sizeOfDiff(diff).added, 0);
    }

    void marksTheWordThatChanged() {
        const TextBlock block = diffBlocks("@@ -1 +1 @@\n-int size = width;\n+int size = weight;\n").first();
        QStringList changed;
        for (const Span &span : block.spans)
            if (span.styles & Span::Changed)
                changed += block.text.mid(span.start, span.length);
        QCOMPARE(changed, (QStringList{u"width"_s, u"weight"_s}));
    }

private:
    Highlighter m_highlighter;
};

COPPICE_TEST(ColouringTest)

} // namespace coppice

#include "colouring_test.moc"
