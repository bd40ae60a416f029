#include "providers/wire/wire_format.h"

#include "providers/services.h"

namespace coppice {

const QList<WireFormat> &wireFormats() {
    static const QList<WireFormat> all{
        {api::completions, u"chat/completions"_s, false, encodeChat, chatDecoder},
        {api::messages, u"messages"_s, false, encodeMessages, messagesDecoder},
        {api::responses, u"responses"_s, false, encodeResponses, responsesDecoder},
        {api::ollama, u"../api/chat"_s, true, encodeOllama, ollamaDecoder},
    };
    return all;
}

const WireFormat &wireFormatOf(const Model &model) {
    const auto found = std::ranges::find(wireFormats(), model.api, &WireFormat::api);
    return found == wireFormats().end() ? wireFormats().first() : *found;
}

QByteArray requestBody(const Request &request) {
    return wireFormatOf(request.prompt.setup.model).encode(request);
}

} // namespace coppice
