#include "providers/servers/server_report.h"

namespace coppice {

QString ServerReport::title() const {
    const Service &service = serviceNamed(server.service);
    if (service.place == Service::Place::Hosted || service.id == managedService)
        return service.title;
    if (server.baseUrl.isEmpty())
        return u"A server of the settings"_s;
    const QString address = QUrl(server.baseUrl).authority();
    return service.id == u"custom" ? address : service.title + u" at "_s + address;
}

} // namespace coppice
