#pragma once

#include "providers/servers/server.h"

#include <QJsonObject>

namespace coppice {

// What a server tells of one model. Zero is unknown.
struct ListedModel {
    QString id;
    qint64 contextWindow = 0;
    qint64 maxOutput = 0;
    std::optional<bool> callsTools;
    std::optional<bool> seesImages;
};

// From one entry of GET /v1/models.
ListedModel listedModelFrom(const QJsonObject &entry);

void addLlamaProps(const QJsonObject &props, QList<ListedModel> &models);
void addLmStudioModels(const QJsonObject &list, QList<ListedModel> &models);
void addLiteLlmInfo(const QJsonObject &info, QList<ListedModel> &models);
void addOllamaLoaded(const QJsonObject &running, QList<ListedModel> &models);
// After addOllamaLoaded. Only Ollama's own API can choose the window.
void addOllamaShown(const QJsonObject &shown, bool choosesWindow, ListedModel &model);

// What is taken for the window when nobody tells it.
constexpr qint64 assumedWindow = 32'768;

// Each fact comes from the first that has it: `wanted`, the user's settings, the server, the catalogue.
Model modelFrom(const Model &wanted, const Server &server, const ListedModel &listed, const Settings &settings);

} // namespace coppice
