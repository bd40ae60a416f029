#include "providers/servers/server.h"

#include <QHostAddress>
#include <QRegularExpression>

namespace coppice {
namespace {

// The variable is also the server's own, where it may name no host, all hosts or no port.
QStringList addressesOf(const Service &service) {
    QString host = qEnvironmentVariable(service.addressVariable.toLatin1()).trimmed();
    if (host.isEmpty())
        return service.addresses;
    host.replace(u"0.0.0.0"_s, u"127.0.0.1"_s);
    if (host.startsWith(u':'))
        host.prepend(u"127.0.0.1");
    return {host.contains(u':') ? host : host + u':' + QString::number(QUrl(service.addresses.first()).port())};
}

// A bare name of the internet gets TLS, since a key may travel to it.
QString withScheme(const QString &address) {
    if (address.contains(u"://"))
        return address;
    const QUrl plain(u"http://"_s + address);
    const bool isNearby = !plain.host().contains(u'.') || plain.host().endsWith(u".local") ||
                          !QHostAddress(plain.host()).isNull() || plain.port(443) != 443;
    return (isNearby ? u"http://"_s : u"https://"_s) + address;
}

QString comparable(QString baseUrl) {
    baseUrl.replace(u"//localhost:"_s, u"//127.0.0.1:"_s);
    return baseUrl.chopped(baseUrl.endsWith(u"/v1") ? 3 : 0);
}

} // namespace

Model Server::model() const {
    const Service &known = serviceNamed(service);
    return {.service = known.id, .baseUrl = baseUrl, .api = api.isEmpty() ? known.api : api};
}

Result<QString> baseUrlFrom(const QString &typed) {
    QString address = typed.trimmed();
    if (address == managedBaseUrl)
        return address;
    QUrl url(withScheme(address), QUrl::StrictMode);
    if (!url.userInfo().isEmpty() || url.hasQuery())
        return failure(ErrorCode::BadInput,
                       u"A base URL is stored with each session, so it may hold no password and no ?query. "
                       u"Give the key separately."_s);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != u"http" && url.scheme() != u"https"))
        return failure(ErrorCode::BadInput,
                       u"\"%1\" is not a server's address, such as http://127.0.0.1:8080/v1."_s.arg(address));

    static const QRegularExpression ending(u"(/(chat/completions|messages|responses|models|api/chat))?/*$"_s);
    static const QRegularExpression version(uR"(/v\d)"_s);
    const QString path = url.path().remove(ending);
    if (const Service *hosted = hostedServiceAt(url); hosted && QUrl(hosted->addresses.first()).path().startsWith(path))
        return hosted->addresses.first();
    url.setPath(path.contains(version) ? path : path + u"/v1"_s);
    return url.toString(QUrl::RemoveFragment);
}

Result<Server> serverFrom(const QString &name, const ServerSettings &settings) {
    const QString serviceId = settings.service.isEmpty() ? name.toLower() : settings.service;
    const Service &service = serviceNamed(serviceId);
    if (service.id == managedService)
        return Server{.name = name, .service = managedService, .baseUrl = managedBaseUrl};

    const QString usual = addressesOf(service).value(0);
    if (settings.baseUrl.isEmpty() && usual.isEmpty())
        return failure(ErrorCode::BadSettings, u"The server \"%1\" needs a baseUrl."_s.arg(name));
    return baseUrlFrom(settings.baseUrl.isEmpty() ? usual : settings.baseUrl).map([&](const QString &baseUrl) {
        const Service *hosted = service.id == customService ? hostedServiceAt(QUrl(baseUrl)) : nullptr;
        const Service &found = hosted ? *hosted : service;
        return Server{.name = name,
                      .service = found.id == customService ? settings.service : found.id,
                      .baseUrl = baseUrl,
                      .api = settings.api,
                      .keyVariable =
                          settings.keyVariable.isEmpty() ? usualKeyVariable(found, baseUrl) : settings.keyVariable,
                      .keychain = settings.keychain};
    });
}

Result<Server> serverNamed(const Settings &settings, const QString &name) {
    if (!settings.servers.contains(name) && (name == customService || serviceNamed(name).id != name))
        return failure(ErrorCode::NotFound, u"The settings have no server named \"%1\"."_s.arg(name));
    return serverFrom(name, settings.servers.value(name));
}

Server serverAt(const Settings &settings, const QString &baseUrl) {
    if (baseUrl == managedBaseUrl)
        return {.name = managedService, .service = managedService, .baseUrl = baseUrl};
    for (const auto &[name, listed] : settings.servers.asKeyValueRange())
        if (const auto server = serverFrom(name, listed); server && comparable(server->baseUrl) == comparable(baseUrl))
            return *server;
    const QUrl url(baseUrl);
    if (const Service *hosted = hostedServiceAt(url); hosted && url.scheme() == u"https")
        return {.service = hosted->id, .baseUrl = baseUrl, .keyVariable = hosted->keyVariable};
    return {.baseUrl = baseUrl};
}

Server serverOf(const Settings &settings, const Model &model) {
    Server server = serverAt(settings, model.baseUrl);
    server.service = model.service;
    server.baseUrl = model.baseUrl;
    server.api = model.api;
    return server;
}

Result<Server> usualServer(const Settings &settings) {
    if (!settings.model.isEmpty())
        return serverNamed(settings, settings.model.section(u'/', 0, 0));
    if (settings.servers.size() == 1)
        return serverNamed(settings, settings.servers.firstKey());
    return failure(ErrorCode::NotFound, u"No model is chosen. Give --base-url, or --model SERVER/ID; "
                                        u"`coppice-cli models` lists what there is."_s);
}

QStringList localAddresses() {
    if (qEnvironmentVariableIsSet("COPPICE_LOCAL_SERVERS"))
        return qEnvironmentVariable("COPPICE_LOCAL_SERVERS").split(u',', Qt::SkipEmptyParts);
    QStringList addresses;
    for (const Service &service : services())
        if (service.place != Service::Place::Hosted)
            addresses += addressesOf(service);
    addresses.removeDuplicates();
    return addresses;
}

} // namespace coppice
