#include "settings/catalogue.h"
#include "support/test_registry.h"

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
};

COPPICE_TEST(CatalogueTest)

} // namespace coppice

#include "catalogue_test.moc"
