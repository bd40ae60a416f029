#include "providers/servers/server_directory.h"

#include "base/futures.h"
#include "providers/local/local_engine.h"

#include <QRegularExpression>

namespace coppice {
namespace {

ServerReport reportOf(const ServerListing &listing, const Settings &settings) {
    static const QRegularExpression notForChat(
        u"embed|tts|whisper|audio|realtime|transcribe|image|dall-e|moderation|sora|veo|lyria|davinci|babbage"_s);
    const Service &service = serviceNamed(listing.server.service);
    ServerReport report{.server = listing.server, .advice = service.advice};
    bool isWindowAssumed = false;
    for (const ListedModel &listed : listing.models) {
        if (service.listsOtherKinds && listed.id.contains(notForChat))
            continue;
        report.models += modelFrom({}, listing.server, listed, settings);
        isWindowAssumed |= listed.contextWindow == 0 && report.models.last().contextWindow == assumedWindow &&
                           !settings.models.value(listed.id).contextWindow;
    }
    if (isWindowAssumed)
        report.advice += u"The server does not tell every model's window, so 32k is assumed. Set the real one as "
                         u"models.ID.contextWindow."_s;
    return report;
}

Error noSuchModel(const ServerListing &listing, const QString &id) {
    QStringList ids;
    for (const ListedModel &model : listing.models.mid(0, 12))
        ids += model.id;
    QString sentence = id.isEmpty() ? u"%1 needs a model to be named."_s : u"%1 has no model \""_s + id + u"\"."_s;
    if (ids.isEmpty())
        sentence = u"%1 has no models. Load or pull one there first."_s;
    else
        sentence += u" It has "_s + ids.join(u", "_s) + (ids.size() < listing.models.size() ? u" and more."_s : u"."_s);
    return {ErrorCode::UnknownModel, aboutServer(sentence, listing.server.model())};
}

Result<Model> completedFrom(const Model &wanted, const Server &server, const Result<ServerListing> &listing,
                            const Settings &settings) {
    // An alias is in no list, and some servers have none. If the window is known, the first request will tell.
    const auto canGoUnlisted = [&](const Server &at) {
        return !wanted.id.isEmpty() && (wanted.contextWindow > 0 || settings.models.value(wanted.id).contextWindow ||
                                        (!runsLocally(at.model()) && settings.catalogue.find(at.service, wanted.id)));
    };
    if (!listing) {
        const bool hasNoList = listing.error().code == ErrorCode::BadReply && !wanted.id.isEmpty();
        if (server.service != managedService && (canGoUnlisted(server) || hasNoList))
            return modelFrom(wanted, server, {.id = wanted.id}, settings);
        return failure(listing.error());
    }
    const QList<ListedModel> &models = listing->models;
    for (const ListedModel &listed : models)
        if (listed.id == wanted.id || listed.id == wanted.id + u":latest"_s ||
            (wanted.id.isEmpty() && models.size() == 1))
            return modelFrom(wanted, listing->server, listed, settings);
    if (!canGoUnlisted(listing->server))
        return failure(noSuchModel(*listing, wanted.id));
    const bool isAlias = serviceNamed(listing->server.service).answersToAnyName && models.size() == 1;
    ListedModel unlisted = isAlias ? models.first() : ListedModel();
    unlisted.id = wanted.id;
    return modelFrom(wanted, listing->server, unlisted, settings);
}

} // namespace

ServerDirectory::ServerDirectory(const Settings &settings, QNetworkAccessManager &network, LocalEngine &engine,
                                 QObject *parent)
    : QObject(parent), m_settings(settings), m_network(network), m_engine(engine) {}

void ServerDirectory::reach(const Server &server, QObject *context, const EndpointHandler &use) {
    if (server.baseUrl == managedBaseUrl) {
        m_engine.reach(context, use);
        return;
    }
    m_keys.find(server, context, [baseUrl = server.baseUrl, use](const Result<QByteArray> &key) {
        use(key.map([&](const QByteArray &found) { return Endpoint{baseUrl, found}; }));
    });
}

void ServerDirectory::list(const Server &server, const QString &key, const Inspection::Report &report) {
    const auto reachIt = [this, key](const Server &known, QObject *context, const EndpointHandler &use) {
        if (key.isEmpty())
            reach(known, context, use);
        else
            use(keyFrom(key).map([&](const QByteArray &given) { return Endpoint{known.baseUrl, given}; }));
    };
    const auto learnAndReport = [this, report](const Result<ServerListing> &listing) {
        if (listing)
            m_settings.catalogue.learnPrices(listing->server.service, listing->pricingById);
        report(listing);
    };
    new Inspection(m_network, server, reachIt, learnAndReport, this);
}

QFuture<ServerReport> ServerDirectory::inspect(const Server &server, const QString &key) {
    const Pending<ServerReport> pending;
    if (server.service == managedService) {
        ServerListing listing{server};
        if (m_engine.hasModel())
            listing.models += ListedModel{m_engine.modelId(), m_settings.engine.contextWindow};
        pending.fulfil(reportOf(listing, m_settings));
    } else {
        list(server, key, [this, server, pending](const Result<ServerListing> &listing) {
            pending.fulfil(listing ? reportOf(*listing, m_settings) : ServerReport{server, {}, listing.error()});
        });
    }
    return pending.future();
}

QFuture<QList<ServerReport>> ServerDirectory::gathered(QList<QFuture<ServerReport>> futures) {
    const Pending<QList<ServerReport>> pending;
    whenReady(QtFuture::whenAll(futures.begin(), futures.end()), this, [pending](const auto &finished) {
        QList<ServerReport> reports;
        for (const QFuture<ServerReport> &future : finished)
            reports += future.results();
        pending.fulfil(reports);
    });
    return pending.future();
}

QFuture<QList<ServerReport>> ServerDirectory::inspectChosen() {
    QList<QFuture<ServerReport>> reports;
    for (const auto &[name, listed] : m_settings.servers.asKeyValueRange()) {
        const Result<Server> server = serverFrom(name, listed);
        reports += server ? inspect(*server) : QtFuture::makeReadyFuture(ServerReport{{name}, {}, server.error()});
    }
    if (m_engine.hasModel() && !m_settings.servers.contains(managedService))
        reports += inspect(serverAt(m_settings, managedBaseUrl));
    return gathered(std::move(reports));
}

QFuture<QList<ServerReport>> ServerDirectory::discover() {
    const auto isNew = [this](const QString &baseUrl) { return serverAt(m_settings, baseUrl).name.isEmpty(); };
    QList<QFuture<ServerReport>> nearby;
    for (const QString &address : localAddresses())
        if (const Result<QString> baseUrl = baseUrlFrom(address); baseUrl && isNew(*baseUrl))
            nearby += inspect({.baseUrl = *baseUrl});

    QList<ServerReport> hosted;
    for (const Service &service : services())
        if (service.place == Service::Place::Hosted && !qEnvironmentVariableIsEmpty(service.keyVariable.toLatin1()) &&
            !m_settings.servers.contains(service.id) && isNew(service.addresses.first()))
            hosted += ServerReport{.server = serverAt(m_settings, service.addresses.first()), .isUnasked = true};

    const Pending<QList<ServerReport>> pending;
    whenReady(gathered(std::move(nearby)), this, [pending, hosted](QList<ServerReport> found) {
        // One that asks for a key is there; anything else on these ports is some other program.
        found.removeIf(
            [](const ServerReport &report) { return report.error && report.error->code != ErrorCode::Authentication; });
        pending.fulfil(found + hosted);
    });
    return pending.future();
}

// Takes the server's name off the id, where it has one.
Result<Server> ServerDirectory::serverFor(Model &wanted) const {
    if (!wanted.baseUrl.isEmpty())
        return baseUrlFrom(wanted.baseUrl).map([this](const QString &baseUrl) {
            return serverAt(m_settings, baseUrl);
        });

    if (wanted.id.isEmpty())
        wanted.id = m_settings.model;
    Result<Server> server = serverNamed(m_settings, wanted.id.section(u'/', 0, 0));
    if (server || server.error().code != ErrorCode::NotFound) {
        wanted.id = wanted.id.section(u'/', 1);
        return server;
    }
    return usualServer(m_settings);
}

QFuture<Result<Model>> ServerDirectory::complete(Model wanted) {
    const Result<Server> server = serverFor(wanted);
    return server ? completeAt(*server, wanted) : QtFuture::makeReadyFuture(Result<Model>(failure(server.error())));
}

QFuture<Result<Model>> ServerDirectory::completeTyped(const Model &wanted, const Server &present) {
    const QString prefix = wanted.id.section(u'/', 0, 0);
    if (m_settings.servers.contains(prefix))
        return complete(wanted);
    if (!serverNamed(m_settings, prefix))
        return completeAt(present, wanted);
    const Pending<Result<Model>> pending;
    whenReady(inspect(present), this, [this, wanted, present, pending](const ServerReport &report) {
        const bool isOwnId = std::ranges::count(report.models, wanted.id, &Model::id) > 0;
        whenReady(isOwnId ? completeAt(present, wanted) : complete(wanted), this,
                  [pending](const Result<Model> &model) { pending.fulfil(model); });
    });
    return pending.future();
}

QFuture<Result<Model>> ServerDirectory::completeAt(Server server, const Model &wanted) {
    if (server.service.isEmpty())
        server.service = wanted.service;
    if (!wanted.api.isEmpty())
        server.api = wanted.api;
    const Pending<Result<Model>> pending;
    list(server, {}, [this, wanted, server, pending](const Result<ServerListing> &listing) {
        pending.fulfil(completedFrom(wanted, server, listing, m_settings));
    });
    return pending.future();
}

} // namespace coppice
