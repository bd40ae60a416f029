#include "providers/services.h"

#include "providers/wire/model_quirks.h"

#include <QHostAddress>
#include <QUrl>

namespace coppice {

using namespace std::chrono_literals;

bool runsLocally(const Model &model) {
    return serviceNamed(model.service).place == Service::Place::Local;
}

bool isOnThisComputer(const QString &baseUrl) {
    const QString host = QUrl(baseUrl).host();
    return host == u"localhost" || QHostAddress(host).isLoopback();
}

QString usualKeyVariable(const Service &service, const QString &baseUrl) {
    const QUrl url(baseUrl);
    const bool isItsOwn = service.place != Service::Place::Hosted || isOnThisComputer(baseUrl) ||
                          (hostedServiceAt(url) == &service && url.scheme() == u"https");
    return isItsOwn ? service.keyVariable : QString();
}

CacheTraits knownCacheTraits(const Setup &setup) {
    const Model &model = setup.model;
    const Service &service = serviceNamed(model.service);
    CacheTraits traits = service.cache;
    if (model.api == api::messages || model.api == api::responses)
        traits.resumesReplies = false;
    if (service.place == Service::Place::Local || service.id == customService)
        return traits;

    const ModelQuirks quirks = quirksOf(model);
    const bool isLong = setup.generation.longCache;
    if (quirks.isClaude)
        traits.lifetime = isLong ? 1h : 5min;
    else if (quirks.takesCacheOptions)
        traits.lifetime = isLong && service.takesCacheOptions && model.api == api::responses ? 12h : 30min;
    else if (quirks.takesRetention && isLong && service.takesCacheOptions)
        traits.lifetime = 30min; // which is how long "24h" usually lasts
    return traits;
}

QString aboutServer(QString sentence, const Model &model) {
    const Service &service = serviceNamed(model.service);
    const qsizetype place = sentence.indexOf(u"%1");
    const QString article = place == 0 ? u"The "_s : u"the "_s;
    QString name = service.id == customService ? article + u"server"_s : service.title;
    if (service.id == managedService)
        name = article + u"built-in engine"_s;
    else if (service.place != Service::Place::Hosted)
        name += u" at "_s + QUrl(model.baseUrl).authority();
    return sentence.replace(place, 2, name);
}

} // namespace coppice
