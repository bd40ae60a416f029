#include "parsers.h"
#include "promises.h"
#include "providers/wire/reply_reader.h"
#include "providers/wire/server_errors.h"

namespace coppice::fuzz {
namespace {

Reply replyIn(const QByteArrayList &pieces, const Setup &setup) {
    ReplyReader reader({.prompt = {setup}});
    for (const QByteArray &piece : pieces)
        reader.feed(piece);
    return reader.finish();
}

// A call that came with no id is given a random one.
Blocks withoutIds(Blocks blocks) {
    for (Block &block : blocks)
        if (auto *call = std::get_if<ToolCall>(&block))
            call->id.clear();
    return blocks;
}

void readAs(const QByteArray &bytes, const QString &api) {
    const Setup setup{.model = {.id = u"m"_s, .api = api, .contextWindow = 8192}};
    const Reply reply = replyIn({bytes}, setup);
    const AssistantMessage message{.blocks = reply.blocks, .model = setup.model.id, .error = reply.error};
    requireStorable(message);
    if (reply.error)
        return;

    const Reply pieced = replyIn(piecesOf(bytes), setup);
    require(!pieced.error && withoutIds(pieced.blocks) == withoutIds(reply.blocks) && pieced.usage == reply.usage,
            "a reply is the same however it is split");
    Context context;
    context.append({.id = 1, .body = setup});
    context.append({.id = 2, .body = UserMessage{{Text{"Go"}}}});
    context.append({.id = 3, .body = message});
    requireSendable(context, api);
}

} // namespace

void readStream(const QByteArray &bytes) {
    for (const WireFormat &format : wireFormats())
        readAs(bytes, format.api);

    Reply refusal;
    explainFailure({.status = bytes.size() % 2 == 0 ? 400 : 429, .body = bytes, .headers = {{"retry-after", bytes}}},
                   {}, refusal);
    require(refusal.error && !refusal.error->message.isEmpty(), "a refusal is explained");
}

} // namespace coppice::fuzz
