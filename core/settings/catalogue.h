#pragma once

#include "base/result.h"
#include "settings/home.h"
#include "settings/prices.h"

#include <QJsonObject>

#include <memory>

namespace coppice {

struct CatalogueEntry {
    std::optional<Prices> prices;
    qint64 contextWindow = 0;
    qint64 maxOutput = 0;
    bool callsTools = false;
    bool seesImages = false;
};

// Prices and limits of hosted models, from LiteLLM's list and OpenRouter's. It is read on first use, and any thread may
// use it.
class Catalogue {
public:
    // The bundled list.
    Catalogue();
    // The bundled list, updated by the one that was last fetched into `home`.
    explicit Catalogue(const Home &home);

    // With a service that the catalogue does not list, the model's makers are searched. A date at the end of the id
    // counts only where it is listed.
    std::optional<CatalogueEntry> find(const QString &service, const QString &id) const;

    // The service's own figures if it has listed any, or else those of find().
    std::optional<Prices> pricesOf(const QString &service, const QString &id) const;
    // Takes each model's `pricing` from a service's list of models, by id, if Coppice can read that service's. All
    // copies of the catalogue learn them, and later runs too.
    void learnPrices(const QString &service, const QJsonObject &pricingById) const;

    // Keeps the models and fields that Coppice uses of a fetched list, and tells how many models those are.
    static Result<qsizetype> update(const Home &home, const QByteArray &fetched);

private:
    struct Lists;
    std::shared_ptr<Lists> m_lists;
};

} // namespace coppice
