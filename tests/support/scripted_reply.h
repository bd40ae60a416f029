#pragma once

#include <QByteArrayList>
#include <QJsonObject>

#include <chrono>
#include <optional>

namespace coppice::test {

// The bytes of one HTTP response, as pieces that are written one after another. Piece 0 is the status line with the
// headers; in a stream each later piece is one event.
//
//     chatReply({.text = "Hello"}).paced(20ms).heldAt(3)
struct ScriptedReply {
    QByteArrayList pieces;
    std::chrono::milliseconds delay{}; // before the first piece
    std::chrono::milliseconds pace{};  // before each later one
    std::optional<qsizetype> hold;     // the piece that waits for ScriptedServer::release
    bool trickles = false;             // returns to the event loop after every piece

    // `headers` are whole lines, such as "Retry-After: 2".
    static ScriptedReply http(int status, const QByteArray &contentType, const QByteArray &body,
                              const QByteArrayList &headers = {});
    static ScriptedReply json(const QJsonObject &body, int status = 200, const QByteArrayList &headers = {});
    static ScriptedReply error(int status, const QString &message, const QByteArrayList &headers = {});
    // Each of `frames` is written as it stands.
    static ScriptedReply stream(const QByteArrayList &frames, const QByteArray &contentType = "text/event-stream");

    ScriptedReply delayed(std::chrono::milliseconds wait) const;
    ScriptedReply paced(std::chrono::milliseconds wait) const;
    ScriptedReply heldAt(qsizetype piece = 0) const;
    // Closes the connection after `count` pieces; with 0, before any byte.
    ScriptedReply cutAfter(qsizetype count) const;
    // The same bytes in pieces of `bytes` each.
    ScriptedReply splitEvery(qsizetype bytes) const;

    QByteArray body() const { return pieces.mid(1).join(); }
};

// One server-sent event.
QByteArray eventFrame(const QJsonObject &data, const QByteArray &name = {});

} // namespace coppice::test
