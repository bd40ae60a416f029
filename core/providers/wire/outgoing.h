#pragma once

#include "providers/request.h"
#include "providers/services.h"
#include "providers/wire/model_quirks.h"

#include <QJsonObject>

namespace coppice {

// Its only aim is that the server reads the prompt.
bool onlyWarms(const Request &request);

// A request in the shape that its service takes, with what the encoders have in common.
struct Outgoing {
    explicit Outgoing(const Request &request);

    const Setup &setup;
    const Service &service;
    ModelQuirks quirks;
    QList<Message> messages;
    qsizetype reused = 0;
    bool warms = false;
    bool endsInOpenTurn = false;
    qint64 cap = 0;

    // The ends of the previous request and of this one.
    QList<qsizetype> markedMessages() const;
    void writeCacheMarker(JsonWriter &json) const;
    void addSampling(QJsonObject &parameters) const;

    // The model's id, what `writePrompt` adds, and then the parameters, with the user's extra ones merged in.
    QByteArray body(const std::function<void(JsonWriter &)> &writePrompt, const QJsonObject &parameters) const;
};

// Objects are merged key by key, and a null removes its key.
QJsonObject merged(QJsonObject base, const QJsonObject &changes);

// The id itself if every service takes it, else one that they do.
QString portableCallId(const QString &id);

// Never empty, which some servers refuse.
Utf8 resultTextOf(const Message &result);
Utf8 reasoningTextOf(const Message &reply);
QByteArray dataUrlOf(const Image &image);

// The "tools" of Chat Completions, which Ollama shares.
void writeFunctionTools(JsonWriter &json, const QList<ToolSpec> &tools);

} // namespace coppice
