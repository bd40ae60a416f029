#include "costs/difference.h"
#include "costs/fingerprint.h"
#include "costs/missed_tokens.h"
#include "costs/system_sections.h"
#include "support/test_registry.h"

#include <QRandomGenerator>
#include <QTest>

namespace coppice {

class DifferenceTest : public QObject {
    Q_OBJECT

    using Cause = CacheBreak::Cause;

    static Prompt sample() {
        const Utf8 words = Utf8("some words\n").repeated(40);
        return {{.model = {u"m"_s},
                 .system = {{u"Base"_s, "# Role\n" + words + "## Rules\n" + words}},
                 .tools = {{u"read"_s, words, {"{}"}}, {u"deploy"_s, words, {"{}"}}}},
                {{Role::User, {Text{words}}, 2}, {Role::Assistant, {Text{words}}, 3}, {Role::User, {Text{words}}, 4}}};
    }
    static void verifyFound(const Prompt &later, Cause cause, const QString &where, qint64 offset) {
        const Difference found = firstDifference(sample(), later).value_or(Difference{.offset = -1});
        QCOMPARE(found.offset, offset);
        QCOMPARE(found.cause, cause);
        QCOMPARE(found.where, where);
        QVERIFY(!Prefixes(later).contain(Prefixes(sample()).whole()));
    }

private slots:
    void aPlantedChangeIsFoundAtItsOffset() {
        QRandomGenerator random(3);
        for (int round = 0; round < 50; ++round) {
            const qint64 offset = 10 + random.bounded(400);
            Prompt later = sample();
            std::get<Text>(later.messages[1].blocks[0]).text[offset] = '!';
            verifyFound(later, Cause::History, u"entry 3 (assistant)"_s, offset);
            later.setup.tools[1].description[offset] = '!';
            verifyFound(later, Cause::Tools, u"deploy"_s, offset);
            later.setup.system[0].text[460 + offset] = '!';
            verifyFound(later, Cause::System, u"Rules"_s, 460 + offset);
        }
    }

    void whatWasAddedOrRemovedIsNamed() {
        Prompt later = sample();
        later.setup.generation.thinking = u"high"_s;
        verifyFound(later, Cause::Settings, u"thinking"_s, 0);
        later.setup.tools.insert(1, {u"grep"_s, "Finds."});
        verifyFound(later, Cause::Tools, u"grep"_s, 0);
        later.setup.tools.removeFirst();
        verifyFound(later, Cause::Tools, u"read"_s, 0);
        later.setup.system += {u"AGENTS.md"_s, "Be brief."};
        verifyFound(later, Cause::System, u"AGENTS.md"_s, sample().setup.systemText().size());
        later.setup.model.id = u"other"_s;
        verifyFound(later, Cause::Model, u"other"_s, 0);
    }

    void aPromptThatOnlyGrewHasNoDifference() {
        Prompt later = sample();
        later.messages += {Role::Assistant, {Text{"more"}}, 5};
        later.setup.generation.temperature = 0.2;
        QVERIFY(!firstDifference(sample(), later));
        QVERIFY(Prefixes(later).contain(Prefixes(sample()).whole()));
        QVERIFY(!Prefixes(sample()).contain(Prefixes(later).whole()));
    }

    void anExcerptNeverSplitsACharacter() {
        Prompt earlier;
        Prompt later;
        earlier.setup.system = {{{}, "says 漢"}};
        later.setup.system = {{{}, "says 漣"}};
        const Difference::Excerpt excerpt = firstDifference(earlier, later).value_or(Difference{}).excerpt();
        QCOMPARE((QStringList{excerpt.shared, excerpt.before, excerpt.after}),
                 (QStringList{u"says "_s, u"漢"_s, u"漣"_s}));
    }

    void theSystemPromptSplitsAtHeadingsAndXmlBlocks() {
        const Setup setup{
            .system = {
                {u"Base"_s,
                 "Intro\r\n# One\r\n### deep\n```\n# code\n```\n<env a=\"b\">\n# in\n</env>\n\nafter\n<open>\n## Two\n"},
                {u"Skills"_s, "<skills>x</skills>"}}};
        QStringList names;
        Utf8 joined;
        for (const SystemSection &section : systemSectionsOf(setup)) {
            names += section.name;
            joined += setup.systemText().sliced(section.offset, section.bytes);
        }
        QCOMPARE(names, (QStringList{u"Base"_s, u"One"_s, u"<env>"_s, u"One"_s, u"Two"_s, u"<skills>"_s}));
        QCOMPARE(joined, setup.systemText());
    }

    void roundingAndSilenceAreNoBreaks_data() {
        QTest::addColumn<int>("earlier");
        QTest::addColumn<int>("read"); // -1 if the server does not say
        QTest::addColumn<int>("missed");
        QTest::newRow("all read") << 20'000 << 20'000 << 0;
        QTest::newRow("blocks of 16") << 20'010 << 20'000 << 0;
        QTest::newRow("blocks of 2048") << 6100 << 4096 << 0;
        QTest::newRow("a tail left unread") << 50'000 << 47'232 << 0;
        QTest::newRow("no word from the server") << 20'000 << -1 << 0;
        QTest::newRow("too short to be cached") << 900 << 0 << 0;
        QTest::newRow("only the system prompt") << 20'000 << 2048 << 17'952;
        QTest::newRow("a small share of a huge prompt") << 900'000 << 860'000 << 40'000;
        QTest::newRow("nothing") << 2000 << 0 << 2000;
    }
    void roundingAndSilenceAreNoBreaks() {
        QFETCH(int, earlier);
        QFETCH(int, read);
        const Usage later{.uncachedInput = earlier + 5000 - std::max(read, 0),
                          .cacheRead = std::max(read, 0),
                          .cacheReported = read >= 0};
        QTEST(static_cast<int>(missedTokens({.usage = {.uncachedInput = earlier}}, {.usage = later})), "missed");
    }
};

COPPICE_TEST(DifferenceTest)

} // namespace coppice

#include "difference_test.moc"
