#pragma once

#include "providers/wire/reply_draft.h"

#include <QJsonObject>

#include <memory>

namespace coppice {

// Turns the events of one reply, or a reply that came whole, into a draft.
class Decoder {
public:
    Decoder() = default;
    Q_DISABLE_COPY_MOVE(Decoder)
    virtual ~Decoder() = default;

    // `bytes` are what `event` was parsed from.
    virtual void read(const QJsonObject &event, const QByteArray &bytes, ReplyDraft &draft) = 0;
};

// An encoder and a decoder. It knows no policy.
struct WireFormat {
    QString api;
    QString path;              // from the base URL
    bool streamsLines = false; // of JSON, in place of server-sent events
    QByteArray (*encode)(const Request &request);
    std::unique_ptr<Decoder> (*decoder)();
};

const QList<WireFormat> &wireFormats();
// Chat Completions for a name that is not known.
const WireFormat &wireFormatOf(const Model &model);

// The exact body that is sent: a pure function of the request, with no key in it. The prompt comes first and the
// parameters last, so that requests on one path share their leading bytes.
QByteArray requestBody(const Request &request);

QByteArray encodeChat(const Request &request);
QByteArray encodeMessages(const Request &request);
QByteArray encodeResponses(const Request &request);
QByteArray encodeOllama(const Request &request);

std::unique_ptr<Decoder> chatDecoder();
std::unique_ptr<Decoder> messagesDecoder();
std::unique_ptr<Decoder> responsesDecoder();
std::unique_ptr<Decoder> ollamaDecoder();

} // namespace coppice
