#include "providers/servers/server_report.h"

namespace coppice {

QString ServerReport::title() const {
    const Service &service = serviceNamed(server.service);
    if (service.place == Service::Place::Hosted || service.id == managedService)
        return service.title;
    if (server.baseUrl.isEmpty())
        return server.name;
    const QString address = QUrl(server.baseUrl).authority();
    return service.id == customService ? address : service.title + u" at "_s + address;
}

QString factsOf(const Model &model, const Settings &settings) {
    QStringList facts{shortCount(model.contextWindow) + u" window"_s};
    if (!model.callsTools)
        facts += u"no tools"_s;
    if (!runsLocally(model)) {
        const std::optional<Prices> prices = settings.pricesOf(model.service, model.id);
        facts += prices ? u"$%1 in, $%2 out"_s.arg(prices->rates.input).arg(prices->rates.output) : u"unpriced"_s;
    }
    return facts.join(u", "_s);
}

} // namespace coppice
