#include "settings/catalogue.h"

#include "settings/router_prices.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSaveFile>

#include <cmath>
#include <mutex>

namespace coppice {
namespace {

constexpr QStringView pricedRouter = u"openrouter";

QStringList modelMakers() {
    return {u"anthropic"_s, u"openai"_s, u"deepseek"_s, u"gemini"_s};
}

QString fetchedCatalogue(const Home &home) {
    return home.dataFolder + u"/catalogue.json"_s;
}

QJsonObject objectInFile(const QString &path) {
    QFile file(path);
    return !path.isEmpty() && file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object()
                                                             : QJsonObject();
}

Result<void> saveList(const QString &path, const QByteArray &json) {
    QDir().mkpath(QFileInfo(path).path());
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(json) < 0 || !file.commit())
        return failure(ErrorCode::Storage, u"Cannot write %1: %2."_s.arg(path, file.errorString()));
    return {};
}

// `tier` is empty, or a suffix such as "_above_200k_tokens". The source has dollars a token.
Rates listedRates(const QJsonObject &model, const QString &tier) {
    const auto rate = [&](const QString &name, double otherwise) {
        const double listed = model[name + tier].toDouble(model[name].toDouble());
        return listed > 0 ? std::round(listed * 1e12) / 1e6 : otherwise;
    };
    const double input = rate(u"input_cost_per_token"_s, 0);
    return {.input = input,
            .output = rate(u"output_cost_per_token"_s, 0),
            .cacheRead = rate(u"cache_read_input_token_cost"_s, input),
            .cacheWrite = rate(u"cache_creation_input_token_cost"_s, input),
            .cacheWriteLong = rate(u"cache_creation_input_token_cost_above_1hr"_s,
                                   rate(u"cache_creation_input_token_cost_above_12hr"_s, 2 * input))};
}

// The source lists the cheap hours, as ranges such as "10:00-00:00" for certain days of the week.
std::optional<OffPeak> listedOffPeak(const QJsonObject &model) {
    const QJsonObject cheap = model[u"off_peak_pricing"].toObject();
    const double full = model[u"input_cost_per_token"].toDouble();
    if (!cheap.contains(u"input_cost_per_token") || full <= 0)
        return {};
    QStringList ranges = cheap[u"hours_utc"].toVariant().toStringList();
    for (const QJsonValue window : cheap[u"windows"].toArray())
        if (window[u"weekdays"].toArray().contains(1))
            ranges += window[u"hours_utc"].toVariant().toStringList();

    OffPeak offPeak{.factor = cheap[u"input_cost_per_token"].toDouble() / full};
    for (int hour = 0; hour < 24; ++hour) {
        const auto covers = [hour](const QString &range) {
            const int from = range.left(2).toInt();
            return (hour - from + 24) % 24 <= (range.mid(6, 2).toInt() - from + 23) % 24;
        };
        if (std::ranges::none_of(ranges, covers))
            offPeak.peakHours += hour;
    }
    return offPeak;
}

std::optional<Prices> listedPrices(const QJsonObject &model) {
    if (!model.contains(u"input_cost_per_token") || !model.contains(u"output_cost_per_token") ||
        model[u"input_cost_per_token"].toDouble() < 0)
        return {};
    static const QRegularExpression tierKey(uR"(^input_cost_per_token(_above_(\d+)k_tokens)$)"_s);
    Prices prices{.rates = listedRates(model, {}), .offPeak = listedOffPeak(model)};
    for (const QString &key : model.keys())
        if (const auto tier = tierKey.match(key); tier.hasMatch())
            prices.tiers += PriceTier{tier.captured(2).toLongLong() * 1000, listedRates(model, tier.captured(1))};
    std::ranges::sort(prices.tiers, {}, &PriceTier::above);
    return prices;
}

QJsonObject usedFieldsOf(const QJsonObject &model) {
    static const QRegularExpression used(
        uR"(^(max_(input|output)_tokens|supports_(vision|function_calling)|off_peak_pricing|)"
        uR"(((input|output)_cost_per_token|cache_(read|creation)_input_token_cost)(_above_\d+hr)?(_above_\d+k_tokens)?)$)"_s);
    QJsonObject kept;
    for (const QString &key : model.keys().filter(used))
        kept[key] = model[key];
    return kept;
}

} // namespace

struct Catalogue::Lists {
    // Objects of models, keyed "SERVICE/ID".
    QString fetchedFile;
    std::once_flag once;
    QJsonObject fetched;
    QJsonObject bundled;

    // The router's prices by id, which change while Coppice runs.
    QString routerFile;
    std::mutex routerLock;
    std::optional<QJsonObject> router;
};

Catalogue::Catalogue() : m_lists(std::make_shared<Lists>()) {}

Catalogue::Catalogue(const Home &home) : Catalogue() {
    m_lists->fetchedFile = fetchedCatalogue(home);
    m_lists->routerFile = home.dataFolder + u"/openrouter-prices.json"_s;
}

std::optional<CatalogueEntry> Catalogue::find(const QString &service, const QString &id) const {
    std::call_once(m_lists->once, [this] {
        m_lists->fetched = objectInFile(m_lists->fetchedFile);
        m_lists->bundled = objectInFile(u":/catalogue/models.json"_s);
    });
    const Lists &lists = *m_lists;
    static const QRegularExpression date(uR"([-@]\d{4}-?\d\d-?\d\d$)"_s);
    const bool isListed = modelMakers().contains(service);
    const QString exact = id.section(u'/', -1);

    // OpenRouter writes "claude-haiku-4.5" for "claude-haiku-4-5".
    for (const QString &name : {exact, QString(exact).remove(date), QString(exact).replace(u'.', u'-')}) {
        for (const QString &owner : isListed ? QStringList{service} : modelMakers()) {
            const QString key = owner + u'/' + name;
            const QJsonObject model = lists.fetched[key].toObject(lists.bundled[key].toObject());
            if (!model.isEmpty())
                return CatalogueEntry{.prices = listedPrices(model),
                                      .contextWindow = model[u"max_input_tokens"].toInteger(),
                                      .maxOutput = model[u"max_output_tokens"].toInteger(),
                                      .callsTools = model[u"supports_function_calling"].toBool(),
                                      .seesImages = model[u"supports_vision"].toBool()};
        }
    }
    return {};
}

std::optional<Prices> Catalogue::pricesOf(const QString &service, const QString &id) const {
    if (service == pricedRouter) {
        const std::scoped_lock lock(m_lists->routerLock);
        if (!m_lists->router)
            m_lists->router = objectInFile(m_lists->routerFile);
        if (const QJsonValue pricing = m_lists->router->value(id); pricing.isObject())
            return routerPrices(pricing.toObject());
    }
    return find(service, id).value_or(CatalogueEntry()).prices;
}

void Catalogue::learnPrices(const QString &service, const QJsonObject &pricingById) const {
    if (service != pricedRouter || pricingById.isEmpty())
        return;
    const std::scoped_lock lock(m_lists->routerLock);
    m_lists->router = pricingById;
    // If this fails, the next run learns them anew.
    if (!m_lists->routerFile.isEmpty())
        (void)saveList(m_lists->routerFile, QJsonDocument(pricingById).toJson(QJsonDocument::Compact));
}

Result<qsizetype> Catalogue::update(const Home &home, const QByteArray &fetched) {
    const QJsonObject source = QJsonDocument::fromJson(fetched).object();
    const QStringList services = modelMakers();
    QMap<QString, QByteArray> lines;
    for (auto entry = source.begin(); entry != source.end(); ++entry) {
        const QJsonObject model = entry->toObject();
        const QString service = model[u"litellm_provider"].toString();
        const QString mode = model[u"mode"].toString(u"chat"_s);
        if (!services.contains(service) || (mode != u"chat" && mode != u"responses") || entry.key().startsWith(u"ft:"))
            continue;
        const QString key = entry.key().startsWith(service + u'/') ? entry.key() : service + u'/' + entry.key();
        lines[key] =
            QJsonDocument(QJsonObject{{key, usedFieldsOf(model)}}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
    }
    if (lines.isEmpty())
        return failure(ErrorCode::BadReply,
                       u"What was fetched is not LiteLLM's list of models. The prices are unchanged."_s);

    return saveList(fetchedCatalogue(home), "{\n" + lines.values().join(",\n") + "\n}\n").map([&] {
        return lines.size();
    });
}

} // namespace coppice
