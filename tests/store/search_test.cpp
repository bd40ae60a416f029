#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice {

class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatPeopleType_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("marked"); // empty for no hit
        const auto row = [](const char *name, const QString &text, const QString &query, const QString &marked) {
            QTest::newRow(name) << text << query << marked;
        };
        row("any case", u"the Lexer streams"_s, u"LEXER"_s, u"Lexer"_s);
        row("every word", u"the lexer streams"_s, u"lexer parser"_s, {});
        row("words in any order", u"the lexer streams"_s, u"streams the"_s, u"streams"_s);
        row("start of the last word", u"relex the lexer"_s, u"lex"_s, u"lex"_s);
        row("accents", u"un café noir"_s, u"cafe"_s, u"café"_s);
        row("Cyrillic", u"Привет, мир"_s, u"привет"_s, u"Привет"_s);
        row("hyphen", u"run foo-bar now"_s, u"foo-bar"_s, u"foo-bar"_s);
        row("hyphen apart", u"bar then foo"_s, u"foo-bar"_s, {});
        row("identifier", u"call std::vector<int> and max_size()"_s, u"max_size"_s, u"max_size"_s);
        row("phrase over a line end", u"a ring\n buffer"_s, u"\"ring buffer\""_s, u"ring buffer"_s);
        row("phrase apart", u"a buffer ring"_s, u"\"ring buffer\""_s, {});
        row("operators are words", u"this AND NOT that"_s, u"NOT \"that"_s, u"NOT"_s);
        row("punctuation alone", u"a * b"_s, u"* ( \" ^"_s, {});
        row("inside Chinese", u"我们的解析器很快"_s, u"解析器"_s, u"解析器"_s);
        row("Chinese pairs apart", u"解析和析器"_s, u"解析器"_s, {});
        row("one character", u"我们的猫很快"_s, u"猫"_s, u"猫"_s);
        row("the last character", u"我的猫。"_s, u"猫"_s, u"猫"_s);
        row("Latin within Japanese", u"これはlexerのテストです"_s, u"lexer"_s, u"lexer"_s);
        row("kana", u"これはlexerのテストです"_s, u"テスト"_s, u"テスト"_s);
        row("mixed scripts", u"これはlexerのテストです"_s, u"lexerのテ"_s, u"lexerのテ"_s);
        row("Korean", u"파서를 고쳤다"_s, u"파서"_s, u"파서"_s);
        row("Thai", u"ฉันชอบกินข้าวมาก"_s, u"กินข้าว"_s, u"กินข้าว"_s);
    }
    void findsWhatPeopleType() {
        QFETCH(QString, text);
        QFETCH(QString, query);
        const test::TemporaryStore t;
        t.say(text.toUtf8());
        const SearchHit hit = test::must(t.store.search().find({query})).value(0);
        QTEST(hit.excerpt.mid(hit.matchStart, hit.matchLength), "marked");
        QCOMPARE(hit.entry != noEntry, hit.matchLength > 0);
    }

    void coversEveryBranchAndSpillOfOneSessionOrAll() {
        test::TemporaryStore t;
        const SessionId first = t.session;
        const EntryId root = t.say("start");
        t.say("needle on a branch that was left");
        const Utf8 whole =
            Utf8("hay ").repeated(20'000) + "needle \x1b[31m in the middle" + Utf8(" hay").repeated(20'000);
        t.add(ToolResult{.blocks = {Text{"hay", Spill{Hash::of(whole)}}}}, root, {whole});
        t.session = test::must(t.store.sessions().create(QString()));
        t.say("needles elsewhere");

        const QList<SearchHit> hits = test::must(t.store.search().find({u"needle"_s}));
        QCOMPARE(hits.size(), 3);
        QVERIFY(hits[0].excerpt.contains(u"needle [31m in the middle") && hits[0].excerpt.size() < 200);
        QCOMPARE(hits[2].session, t.session);
        QCOMPARE(test::must(t.store.search().find({u"needle"_s, first})).size(), 2);
        QCOMPARE(test::must(t.store.search().find({.text = u"needle"_s, .limit = 1})).size(), 1);
    }
};

COPPICE_TEST(SearchTest)

} // namespace coppice

#include "search_test.moc"
