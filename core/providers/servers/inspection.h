#pragma once

#include "providers/http/endpoint.h"
#include "providers/servers/listed_model.h"

namespace coppice {

struct ServerListing {
    Server server; // with its service
    QList<ListedModel> models;
    QJsonObject pricingById; // as the server writes it, for the catalogue to read
};

// Asks a server what it is and which models it has. It reports once, and then deletes itself.
class Inspection : public QObject {
    Q_OBJECT

public:
    // Finds the way to a server, whose key may depend on its service.
    using Reach = std::function<void(const Server &, QObject *context, const EndpointHandler &)>;
    using Report = std::function<void(const Result<ServerListing> &)>;

    Inspection(QNetworkAccessManager &network, Server server, Reach reach, Report report, QObject *parent);

private:
    using Use = std::function<void(const QJsonObject &)>;

    void reachThen(const std::function<void()> &next);
    void ask(const QString &path, const QByteArray &body, const std::function<void(const HttpResponse &)> &use);
    // Passes on an answer that is a JSON object and ignores any other.
    void askFor(const QString &path, const Use &use, const QByteArray &body = {});
    void list();
    void readList(const HttpResponse &response);
    void askForDetails(const Service &service);
    void fail(const HttpResponse &response);
    void finish(const Result<ServerListing> &result);

    QNetworkAccessManager &m_network;
    Reach m_reach;
    Report m_report;
    ServerListing m_listing;
    Endpoint m_endpoint;
    int m_unanswered = 0;
};

} // namespace coppice
