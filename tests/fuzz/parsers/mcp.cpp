#include "parsers.h"
#include "promises.h"
#include "tools/mcp/call_result.h"
#include "tools/mcp/listed_tool.h"
#include "tools/mcp/rpc.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace coppice::fuzz {
namespace {

struct FedTransport : mcp::Transport {
    using Transport::deliver;
    void send(const QJsonObject &, const HttpHeaders &) override {}
};

QByteArrayList messagesIn(const QByteArrayList &pieces, bool byLines) {
    EventSplitter splitter(byLines);
    QList<EventSplitter::Event> events;
    for (const QByteArray &piece : pieces)
        events += splitter.feed(piece);
    events += splitter.finish();
    QByteArrayList messages;
    for (const EventSplitter::Event &event : std::as_const(events))
        messages += event.data;
    return messages;
}

void useResult(const QJsonObject &result) {
    static const QRegularExpression name(uR"(\A[A-Za-z0-9_-]{1,64}\z)"_s);
    for (const mcp::ListedTool &tool : mcp::listedTools(u"server"_s, result[u"tools"].toArray())) {
        require(tool.spec.name.contains(name), "every model server accepts the tool's name");
        require(QJsonDocument::fromJson(tool.spec.schema.bytes)[u"type"] == u"object"_s, "its schema is an object's");
        requireStorable(Setup{.tools = {tool.spec}});
        const HttpHeaders headers = tool.headersFor(result[u"arguments"].toObject());
        for (const auto &[header, value] : headers.asKeyValueRange())
            require(!header.contains('\n') && !value.contains('\n') && !value.contains('\r'), "a header is one line");
    }
    const Blocks blocks = mcp::outputOf(result).blocks;
    require(!blocks.isEmpty(), "a result says something");
    requireStorable(ToolResult{.blocks = blocks});
}

void converse(const QByteArrayList &messages) {
    auto owned = std::make_unique<FedTransport>();
    FedTransport &transport = *owned;
    mcp::Rpc rpc(std::move(owned));
    std::array<int, 3> answers{};
    for (int &count : answers) {
        const auto answered = [&count](const mcp::Answer &answer) {
            ++count;
            if (answer)
                useResult(*answer);
        };
        const auto progressed = [](const QJsonObject &progress) {
            require(mcp::progressLine(progress).isValidUtf8(), "progress is text");
        };
        rpc.send({.method = u"tools/call"_s,
                  .patience = std::chrono::hours(1),
                  .answered = answered,
                  .progressed = progressed});
    }
    for (const QByteArray &message : messages)
        transport.deliver(message);
    rpc.close({});
    require(answers == std::array{1, 1, 1}, "each request is answered once");
}

} // namespace

void readMcp(const QByteArray &bytes) {
    for (const bool byLines : {true, false}) {
        const QByteArrayList messages = messagesIn({bytes}, byLines);
        require(messagesIn(piecesOf(bytes), byLines) == messages, "messages are the same however they are split");
        converse(messages);
    }
}

} // namespace coppice::fuzz
