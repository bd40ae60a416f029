#include "tools/mcp/transport/transport.h"

#include "base/text.h"
#include "base/valid_json.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace coppice::mcp {

bool Transport::deliver(const QByteArray &json) {
    const auto document = QJsonDocument::fromJson(toValidJson(json));
    const QJsonArray messages = document.isObject() ? QJsonArray{document.object()} : document.array();
    for (const auto &message : messages)
        emit received(message.toObject());
    return !messages.isEmpty();
}

void Transport::refuseIfEndless(qsizetype bytes) {
    if (bytes > 32'000'000)
        emit closed({Fault::Kind::Broken, u"it sent a message of over 32 MB"_s});
}

} // namespace coppice::mcp
