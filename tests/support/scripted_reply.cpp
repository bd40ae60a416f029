#include "support/scripted_reply.h"

#include "base/text.h"

#include <QJsonDocument>

namespace coppice::test {
namespace {

QByteArray responseHead(int status, const QByteArray &contentType, QByteArrayList headers) {
    headers.prepend("HTTP/1.1 " + QByteArray::number(status) + " Scripted");
    return (headers << "Content-Type: " + contentType << "Connection: close\r\n\r\n").join("\r\n");
}

} // namespace

ScriptedReply ScriptedReply::http(int status, const QByteArray &contentType, const QByteArray &body,
                                  const QByteArrayList &headers) {
    const QByteArray length = "Content-Length: " + QByteArray::number(body.size());
    return {.pieces = {responseHead(status, contentType, headers + QByteArrayList{length}), body}};
}

ScriptedReply ScriptedReply::json(const QJsonObject &body, int status, const QByteArrayList &headers) {
    return http(status, "application/json", QJsonDocument(body).toJson(QJsonDocument::Compact), headers);
}

ScriptedReply ScriptedReply::error(int status, const QString &message, const QByteArrayList &headers) {
    return json({{u"error"_s, QJsonObject{{u"message"_s, message}}}}, status, headers);
}

ScriptedReply ScriptedReply::stream(const QByteArrayList &frames, const QByteArray &contentType) {
    return {.pieces = QByteArrayList{responseHead(200, contentType, {})} + frames};
}

ScriptedReply ScriptedReply::delayed(std::chrono::milliseconds wait) const {
    ScriptedReply changed = *this;
    changed.delay = wait;
    return changed;
}

ScriptedReply ScriptedReply::paced(std::chrono::milliseconds wait) const {
    ScriptedReply changed = *this;
    changed.pace = wait;
    return changed;
}

ScriptedReply ScriptedReply::heldAt(qsizetype piece) const {
    ScriptedReply changed = *this;
    changed.hold = piece;
    return changed;
}

ScriptedReply ScriptedReply::cutAfter(qsizetype count) const {
    ScriptedReply changed = *this;
    changed.pieces = pieces.mid(0, count);
    return changed;
}

ScriptedReply ScriptedReply::splitEvery(qsizetype bytes) const {
    ScriptedReply changed = cutAfter(0);
    changed.trickles = true;
    const QByteArray whole = pieces.join();
    for (qsizetype at = 0; at < whole.size(); at += bytes)
        changed.pieces += whole.mid(at, bytes);
    return changed;
}

QByteArray eventFrame(const QJsonObject &data, const QByteArray &name) {
    const QByteArray frame = "data: " + QJsonDocument(data).toJson(QJsonDocument::Compact) + "\n\n";
    return name.isEmpty() ? frame : "event: " + name + '\n' + frame;
}

} // namespace coppice::test
