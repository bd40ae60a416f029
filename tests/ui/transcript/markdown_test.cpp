#include "support/test_registry.h"
#include "ui/transcript/text/markdown.h"
#include "ui/transcript/text/markdown_stream.h"

#include <QRandomGenerator>
#include <QTest>

namespace coppice {
namespace {

QStringList textsOf(const TextBlocks &blocks) {
    QStringList texts;
    for (const TextBlock &block : blocks) {
        if (block.continued)
            texts.last() += block.text;
        else
            texts += block.text;
    }
    return texts;
}

QStringList stretchesWith(const TextBlock &block, Span::Style style) {
    QStringList found;
    for (const Span &span : block.spans)
        if (span.styles & style)
            found += block.text.mid(span.start, span.length);
    return found;
}

struct Streamed {
    TextBlocks blocks;
    qsizetype mostOpenCharacters = 0;
};

Streamed streamInChunks(const Utf8 &markdown, quint32 seed) {
    QRandomGenerator random(seed);
    MarkdownStream stream;
    Streamed streamed;
    TextBlocks open;
    for (Utf8 rest = markdown; !rest.isEmpty();) {
        const Utf8 chunk = headOf(rest, random.bounded(4, 400));
        rest.remove(0, chunk.size());
        stream.append(chunk);
        const MarkdownStream::Progress progress = stream.advance();
        streamed.blocks += progress.settled;
        open = progress.open;
        qsizetype characters = 0;
        for (const TextBlock &block : open)
            characters += block.text.size();
        streamed.mostOpenCharacters = std::max(streamed.mostOpenCharacters, characters);
    }
    streamed.blocks += open;
    return streamed;
}

} // namespace

class MarkdownTest : public QObject {
    Q_OBJECT

private slots:
    void linksThatRepeatALongAddressWithoutEndStayPlain() {
        const auto linking = [](qsizetype times) {
            return Utf8("[a] ").repeated(times) + "\n\n[a]: http://host/" + Utf8(3000, 'x');
        };
        QCOMPARE(textsOf(markdownBlocks(linking(3))), QStringList{u"a a a"_s});
        QVERIFY(textsOf(markdownBlocks(linking(1000))).first().startsWith(u"[a] [a]"));
    }

    void splitsIntoBlocksOfTheirKinds() {
        const TextBlocks blocks = markdownBlocks("## Plan\n\nOne **bold** `word`.\n\n```cpp\nint a;\n```\n---\n> said");
        using enum TextBlock::Kind;
        QCOMPARE(textsOf(blocks), (QStringList{u"Plan"_s, u"One bold word."_s, u"int a;"_s, {}, u"said"_s}));
        QVERIFY(std::ranges::equal(blocks, QList{Heading, Prose, Code, Rule, Prose}, {}, &TextBlock::kind));
        QCOMPARE(blocks[0].level, 2);
        QCOMPARE(stretchesWith(blocks[1], Span::Bold), QStringList{u"bold"_s});
        QCOMPARE(stretchesWith(blocks[1], Span::Mono), QStringList{u"word"_s});
        QCOMPARE(blocks[2].language, u"cpp"_s);
        QCOMPARE(blocks[4].quotes, 1);
    }

    void numbersAndNestsLists() {
        QStringList items;
        for (const TextBlock &block : markdownBlocks("3. a\n   - b\n   - [x] c\n4. d\n\n   e\n5.\n"))
            items += u"%1 %2 %3"_s.arg(block.indent).arg(block.marker, block.text);
        QCOMPARE(items.join(u'|'), u"1 3. a|2 • b|2 ☑ c|1 4. d|1  e|1 5. "_s);
    }

    void readsATableAfterAFence() {
        const TextBlock table =
            markdownBlocks("```\nx\n```\n\n| a | b |\n|---|--:|\n| long cell | 2\t3 |\n|x||").last();
        QCOMPARE(table.text, u"a\tb\nlong cell\t2 3\nx\t"_s);
        QCOMPARE(table.columns[0].longestCell, u"long cell"_s);
        QCOMPARE(table.columns[1].alignment, Qt::AlignRight);
    }

    void losesNoTextAndMakesNoMarkup_data() {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("shown");
        const auto intact = [](const char *name, const QString &text) { QTest::newRow(name) << text << text; };
        intact("a template", u"Use std::vector<int> here"_s);
        intact("an HTML image", u"<img src=\"file:///etc/hostname\"> <b>x</b>"_s);
        intact("a line break", u"one\ntwo"_s);
        intact("inline TeX", uR"(So $a_1 * b_2 * c \{x\}$ holds)"_s);
        intact("bracketed TeX", uR"(So \(a_{1} \\ b*c*\) holds)"_s);
        intact("display TeX", u"$$\na_1 \\\\\n- b_2 *c*\n=\n$$"_s);
        intact("bracketed display TeX", u"\\[\n\\frac{a}{b}\n\\]"_s);
        intact("TeX with CJK", u"式$变_1*量*$です"_s);
        QTest::newRow("prices") << u"**$5** or **$10**, *not* $20"_s << u"$5 or $10, not $20"_s;
        QTest::newRow("shell variables") << u"`$A` and **$HOME**/$USER"_s << u"$A and $HOME/$USER"_s;
        QTest::newRow("dollars in code") << u"```\necho $a$ \\(b\\)\n```"_s << u"echo $a$ \\(b\\)"_s;
        QTest::newRow("entities") << u"a &lt; b &#x1F600; &nosuch;"_s << u"a < b 😀 &nosuch;"_s;
        QTest::newRow("an image") << u"![cat](http://example.org/a.png)"_s << u"[image: cat]"_s;
        QTest::newRow("Windows line ends") << u"a\r\nb\r\n\r\n"_s << u"a\nb"_s;
    }
    void losesNoTextAndMakesNoMarkup() {
        QFETCH(QString, markdown);
        QTEST(textsOf(markdownBlocks(markdown.toUtf8())).join(u'|'), "shown");
    }

    void displayMathsIsABlockOfItsOwn() {
        QCOMPARE(markdownBlocks("$$\nx^2\n$$").first().language, u"latex"_s);
        QCOMPARE(markdownBlocks("$$x^2$$ is a square").first().kind, TextBlock::Kind::Prose);
    }

    void aLinkKeepsItsAddress() {
        const QString address = u"https://example.org/?$select=a&$top=2"_s;
        QCOMPARE(markdownBlocks("[x](" + address.toUtf8() + ")").first().spans.first().link, address);
    }

    void longBlocksAreCutIntoSmallPiecesThatJoinUp_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("many lines") << u"line\n"_s.repeated(500) + u"end"_s;
        QTest::newRow("many words") << u"word "_s.repeated(5000) + u"end"_s;
        QTest::newRow("no place to cut") << u'a' + u"😀"_s.repeated(5000);
    }
    void longBlocksAreCutIntoSmallPiecesThatJoinUp() {
        QFETCH(QString, text);
        const TextBlocks pieces = markdownBlocks("```\n" + text.toUtf8() + "\n```");
        QCOMPARE(textsOf(pieces), QStringList{text});
        for (const TextBlock &piece : pieces) {
            QVERIFY(piece.text.size() <= 2000 && piece.text.count(u'\n') <= pieceLines);
            QVERIFY(piece.text.isValidUtf16());
            QCOMPARE(piece.whole, text);
        }
    }

    void aStreamReadsLikeTheWholeWithBoundedWork_data() {
        QTest::addColumn<QString>("markdown");
        QTest::newRow("mixed")
            << u"# T é\n\ntext *a*\n\n- a\n\n  b\n- c\n\n````md\n```\n\nx\n```\n````\nend\n\n"_s.repeated(400);
        QTest::newRow("one fence") << u"```py\n"_s + u"def f():\n\n    pass\n"_s.repeated(3000) + u"```\nafter"_s;
        QTest::newRow("one list") << u"- an item of a list\n"_s.repeated(3000);
        QTest::newRow("one table") << u"| a | b |\n|---|---|\n"_s + u"| one | **two** |\n"_s.repeated(3000);
    }
    void aStreamReadsLikeTheWholeWithBoundedWork() {
        QFETCH(QString, markdown);
        for (const quint32 seed : {1, 2}) {
            const Streamed streamed = streamInChunks(markdown.toUtf8(), seed);
            QCOMPARE(textsOf(streamed.blocks), textsOf(markdownBlocks(markdown.toUtf8())));
            QVERIFY(streamed.mostOpenCharacters <= 8192);
        }
    }

    void aStreamWithNoLineEndStaysBounded() {
        const QString text = u"漢字"_s.repeated(10'000);
        const Streamed streamed = streamInChunks(text.toUtf8(), 1);
        QCOMPARE(textsOf(streamed.blocks).join(QString()), text);
        QVERIFY(streamed.mostOpenCharacters <= 8192);
    }

    void anyMixOfMarkersGivesSpansInsideTheText() {
        const QByteArrayList parts{"*",   "**", "`", "```",   "\n",  "\n\n", "|",  "|---|",      "- ",
                                   "1. ", "> ", "$", "$$",    "\\(", "\\)",  "[",  "](u)",       "![",
                                   "a",   " ",  "é", "&amp;", "#",   "~~",   "\t", Utf8(1, '\0')};
        QRandomGenerator random(7);
        for (int round = 0; round < 2000; ++round) {
            Utf8 markdown;
            for (int count = random.bounded(40); count > 0; --count)
                markdown += parts[random.bounded(parts.size())];
            for (const TextBlock &block : markdownBlocks(markdown)) {
                int end = 0;
                for (const Span &span : block.spans)
                    QVERIFY2(span.start >= std::exchange(end, span.end()), markdown);
                QVERIFY2(end <= block.text.size() && !block.text.contains(u'x'), markdown);
            }
        }
    }
};

COPPICE_TEST(MarkdownTest)

} // namespace coppice

#include "markdown_test.moc"
