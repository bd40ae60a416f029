#include "settings/catalogue.h"
#include "support/test_registry.h"

#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

namespace coppice {

class CatalogueTest : public QObject {
    Q_OBJECT

    static Prices pricesOf(const QString &service, const QString &id, const Catalogue &catalogue = {}) {
        return catalogue.find(service, id).value_or(CatalogueEntry()).prices.value_or(Prices());
    }

private slots:
    void findsAModelWithOrWithoutItsServiceAndDate() {
        const Rates haiku{1, 5, 0.1, 1.25, 2};
        QCOMPARE(pricesOf("anthropic", "claude-haiku-4-5").rates, haiku);
        QCOMPARE(pricesOf("", "claude-haiku-4-5-20270101").rates, haiku);
        QCOMPARE(pricesOf("litellm", "anthropic/claude-haiku-4-5").rates, haiku);
        QVERIFY(!Catalogue().find("openai", "claude-haiku-4-5"));
        QVERIFY(!Catalogue().find("", "qwen3"));
    }

    void knowsLongContextTiersAndOffPeakHours() {
        QCOMPARE(pricesOf("openai", "gpt-5.6").tiers, (QList<PriceTier>{{272'000, {10, 45, 1, 12.5, 25}}}));
        QCOMPARE(pricesOf("deepseek", "deepseek-v4-pro").offPeak, (OffPeak{0.5, {1, 2, 3, 6, 7, 8, 9}}));
    }

    void aFetchedListOutranksTheBundledOneAndRubbishChangesNothing() {
        const QTemporaryDir folder;
        const Home home = Home::in(folder.path());
        const QByteArray fetched = R"({"sample_spec": {}, "gpt-5.6": {"litellm_provider": "openai", "mode": "chat",
            "input_cost_per_token": 1e-6, "output_cost_per_token": 2e-6}})";
        QCOMPARE(Catalogue::update(home, fetched).value(), 1);
        QVERIFY(!Catalogue::update(home, "<html>"));
        QCOMPARE(pricesOf("openai", "gpt-5.6", Catalogue(home)).rates, (Rates{1, 2, 1, 1, 2}));
        QCOMPARE(pricesOf("anthropic", "claude-haiku-4-5", Catalogue(home)).rates.input, 1);
    }

    void aRoutersOwnPricesOutrankTheMakersAndAreKept() {
        const QTemporaryDir folder;
        const Home home = Home::in(folder.path());
        const QByteArray listed = R"({"a/long": {"prompt": "0.000002", "completion": "0.000006",
            "input_cache_read": "0.0000005", "overrides": [{"min_prompt_tokens": 200000, "prompt": "0.000004"},
            {"utc_start": 1, "utc_end": 2, "prompt": "0.000001"}]},
            "a/free": {"prompt": "0", "completion": "0"}, "a/odd": {"prompt": "nan", "completion": "1"},
            "openai/gpt-5.6": {"prompt": "-1", "completion": "-1"}})";
        Catalogue(home).learnPrices("openrouter", QJsonDocument::fromJson(listed).object());

        const Catalogue later(home);
        QCOMPARE(later.pricesOf("openrouter", "a/long"), (Prices{{2, 6, 0.5, 2, 4}, {{200'000, {4, 6, 0.5, 4, 8}}}}));
        QCOMPARE(later.pricesOf("openrouter", "a/free"), Prices());
        QVERIFY(!later.pricesOf("openrouter", "openai/gpt-5.6") && !later.pricesOf("openrouter", "a/odd"));
        QVERIFY(later.pricesOf("openai", "gpt-5.6") && later.pricesOf("openrouter", "anthropic/claude-haiku-4.5"));
        QVERIFY(!later.pricesOf("custom", "a/long"));
    }
};

COPPICE_TEST(CatalogueTest)

} // namespace coppice

#include "catalogue_test.moc"
