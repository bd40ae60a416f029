#pragma once

#include "base/futures.h"
#include "providers/model_client.h"
#include "providers/wire/reply_reader.h"
#include "support/scripted_server.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

namespace coppice::test {

inline Message userSays(const Utf8 &text) {
    return {.role = Role::User, .blocks = {Text{text}}};
}

inline Message modelSays(Blocks blocks) {
    return {.role = Role::Assistant, .blocks = std::move(blocks)};
}

inline Message resultOf(const QString &callId, Blocks blocks) {
    return {.role = Role::Tool, .blocks = std::move(blocks), .callId = callId, .tool = u"read"_s};
}

inline Request requestTo(const Model &model, const QList<Message> &messages = {userSays("Hello")},
                         Purpose purpose = Purpose::Turn) {
    const ToolSpec read{u"read"_s, "Reads a file.", {R"({"type":"object","properties":{"path":{"type":"string"}}})"}};
    const Setup setup{.model = model, .system = {{u"base"_s, "Be brief."}}, .tools = {read}, .cacheKey = u"tree-1"_s};
    return {.prompt = {setup, messages}, .purpose = purpose, .maxOutput = 1000, .reusedMessages = messages.size()};
}

inline Model modelOf(const QString &service, const QString &api, const QString &id = u"some-model"_s) {
    return {id, service, u"http://127.0.0.1:1/v1"_s, api, 131'072, 16'384};
}

inline QJsonObject objectOf(const QByteArray &json) {
    return QJsonDocument::fromJson(json).object();
}

inline Reply replyIn(const QByteArray &body, const Model &model) {
    ReplyReader reader(requestTo(model));
    reader.feed(body);
    return reader.finish();
}

template <typename T>
T awaited(const QFuture<T> &future) {
    QEventLoop loop;
    whenReady(future, &loop, [&](const T &) { loop.quit(); });
    loop.exec();
    return future.result();
}

// A client with a home of its own, and a server for it to talk to.
struct ClientFixture {
    QTemporaryDir folder;
    Home home = Home::in(folder.path());
    Settings settings;
    ModelClient client{home, settings};
    ScriptedServer server;
    QList<Delta> deltas;
    QStringList warnings;

    Reply send(const Request &request) {
        QEventLoop owner;
        Reply reply;
        const Exchange *exchange = client.send(request, &owner);
        QObject::connect(exchange, &Exchange::streamed, &owner, [this](const Delta &delta) { deltas += delta; });
        QObject::connect(exchange, &Exchange::warned, &owner, [this](const QString &text) { warnings += text; });
        QObject::connect(exchange, &Exchange::finished, &owner, [&](const Reply &ended) {
            reply = ended;
            owner.quit();
        });
        owner.exec();
        return reply;
    }

    Reply answerWith(const ScriptedReply &reply) {
        server.enqueue(reply);
        return send(requestTo(server.model()));
    }
};

inline Error errorOf(const Reply &reply) {
    return reply.error.value_or(Error{ErrorCode::Usage, u"no error"_s});
}

} // namespace coppice::test

#define VERIFY_CONTAINS(text, part) QVERIFY2((text).contains(part), qPrintable(QString(text)))
