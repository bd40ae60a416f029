#include "providers/servers/inspection.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace coppice {
namespace {

QJsonValue modelEntriesIn(const HttpResponse &response) {
    const QJsonDocument document = response.succeeded() ? QJsonDocument::fromJson(response.body) : QJsonDocument();
    return document.isArray() ? document.array() : document.object().value(u"data");
}

// Ollama lists no models as null.
bool isModelList(const QJsonValue &entries) {
    return entries.isArray() || entries.isNull();
}

} // namespace

Inspection::Inspection(QNetworkAccessManager &network, Server server, Reach reach, Report report, QObject *parent)
    : QObject(parent),
      m_network(network),
      m_reach(std::move(reach)),
      m_report(std::move(report)),
      m_listing{.server = std::move(server)} {
    reachThen([this] { list(); });
}

void Inspection::reachThen(const std::function<void()> &next) {
    ++m_unanswered;
    m_reach(m_listing.server, this, [this, next](const Result<Endpoint> &endpoint) {
        if (!endpoint) {
            finish(failure(endpoint.error()));
            return;
        }
        m_endpoint = *endpoint;
        next();
        if (--m_unanswered == 0)
            finish(m_listing);
    });
}

void Inspection::ask(const QString &path, const QByteArray &body,
                     const std::function<void(const HttpResponse &)> &use) {
    HttpRequest request = m_endpoint.request(m_listing.server.model(), path);
    request.body = body;
    ++m_unanswered;
    fetch(m_network, request, this, [this, use](const HttpResponse &response) {
        use(response);
        if (--m_unanswered == 0)
            finish(m_listing);
    });
}

void Inspection::askFor(const QString &path, const Use &use, const QByteArray &body) {
    ask(path, body, [use](const HttpResponse &response) {
        if (const QJsonDocument document = QJsonDocument::fromJson(response.body);
            response.succeeded() && document.isObject())
            use(document.object());
    });
}

void Inspection::list() {
    ask(serviceNamed(m_listing.server.service).listPath, {}, [this](const HttpResponse &response) {
        if (isModelList(modelEntriesIn(response))) {
            readList(response);
        } else if (response.status == 404 && m_endpoint.baseUrl.endsWith(u"/v1")) {
            // A few servers have no version in their paths.
            ask(u"../models"_s, {}, [this, response](const HttpResponse &second) {
                if (!isModelList(modelEntriesIn(second))) {
                    fail(response);
                    return;
                }
                m_listing.server.baseUrl.chop(3);
                readList(second);
            });
        } else {
            fail(response);
        }
    });
}

void Inspection::readList(const HttpResponse &response) {
    QString &service = m_listing.server.service;
    for (const QJsonValue entry : modelEntriesIn(response).toArray()) {
        if (const ListedModel model = listedModelFrom(entry.toObject()); !model.id.isEmpty())
            m_listing.models += model;
        if (entry[u"pricing"].isObject())
            m_listing.pricingById.insert(entry[u"id"].toString(), entry[u"pricing"]);
        const QString owner = entry[u"owned_by"].toString();
        const auto known = std::ranges::find(services(), owner, &Service::owner);
        if (service.isEmpty() && !owner.isEmpty() && known != services().end())
            service = known->id;
    }
    if (!service.isEmpty()) {
        reachThen([this] { askForDetails(serviceNamed(m_listing.server.service)); });
        return;
    }
    // These three do not always name themselves, but each answers on a path of its own. LiteLLM tells windows in its
    // list, and calls every model OpenAI's.
    if (m_listing.models.value(0).contextWindow == 0 || modelEntriesIn(response)[0][u"owned_by"] == u"openai"_s)
        for (const char *candidate : {"ollama", "lmstudio", "litellm"})
            askForDetails(serviceNamed(QString::fromLatin1(candidate)));
}

void Inspection::askForDetails(const Service &service) {
    QList<ListedModel> &models = m_listing.models;
    const auto askAs = [&](const QString &path, const QString &proof, const Use &use) {
        askFor(path, [this, id = service.id, proof, use](const QJsonObject &answer) {
            if (!answer[proof].isArray())
                return;
            m_listing.server.service = id;
            use(answer);
        });
    };
    switch (service.details) {
    case Service::Details::None:
        break;
    case Service::Details::LlamaProps:
        // Its list of models is open to all, so only this tells whether the key is right.
        ask(u"../props"_s, {}, [this, &models](const HttpResponse &response) {
            if (response.status == 401)
                fail(response);
            else
                addLlamaProps(QJsonDocument::fromJson(response.body).object(), models);
        });
        break;
    case Service::Details::LmStudio:
        askAs(u"../api/v1/models"_s, u"models"_s,
              [&models](const QJsonObject &list) { addLmStudioModels(list, models); });
        break;
    case Service::Details::LiteLlm:
        askAs(u"../model/info"_s, u"data"_s, [&models](const QJsonObject &info) { addLiteLlmInfo(info, models); });
        break;
    case Service::Details::Ollama:
        askAs(u"../api/ps"_s, u"models"_s, [this, &models](const QJsonObject &running) {
            addOllamaLoaded(running, models);
            const bool choosesWindow = m_listing.server.model().api == api::ollama;
            for (ListedModel &model : models)
                askFor(
                    u"../api/show"_s,
                    [&model, choosesWindow](const QJsonObject &shown) { addOllamaShown(shown, choosesWindow, model); },
                    QJsonDocument(QJsonObject{{"model", model.id}}).toJson());
        });
        break;
    }
}

void Inspection::fail(const HttpResponse &response) {
    const Model model = m_listing.server.model();
    Reply reply;
    if (response.fault == HttpResponse::Fault::Silence) // which timeoutSeconds has no say in
        reply.error = Error{ErrorCode::Timeout, aboutServer(u"%1 did not list its models in time. Check that it has "
                                                            u"started and that the base URL is right."_s,
                                                            model)};
    else
        m_endpoint.explain(response, model, reply);
    finish(failure(reply.error.value_or(Error())));
}

void Inspection::finish(const Result<ServerListing> &result) {
    deleteLater();
    if (const Report report = std::exchange(m_report, {}))
        report(result);
}

} // namespace coppice
