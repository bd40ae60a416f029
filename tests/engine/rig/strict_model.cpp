#include "strict_model.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace coppice::test {
namespace {

bool pairsEveryCall(const QJsonArray &messages) {
    QStringList open;
    for (const QJsonValue message : messages) {
        if (message[u"role"] == u"tool"_s ? !open.removeOne(message[u"tool_call_id"].toString()) : !open.isEmpty())
            return false;
        for (const QJsonValue call : message[u"tool_calls"].toArray())
            open += call[u"id"].toString();
    }
    return open.isEmpty();
}

Purpose purposeOf(const Seen &request) {
    if (request.body[u"max_tokens"].toInt() == 1)
        return Purpose::WarmUp;
    const QByteArray asked = request.parts.at(request.parts.size() - (request.lastRole() == u"assistant" ? 2 : 1));
    return asked.contains("reply with the summary alone") || asked.contains("reply with the notes alone")
               ? Purpose::Summary
               : Purpose::Turn;
}

} // namespace

StrictModel::StrictModel(qint64 window)
    : server(window),
      window(window),
      countTokens([](const QByteArray &text) { return text.size() * 10 / 36; }),
      onTurn([](const Seen &request) { return reply(request, {"Noted."}); }),
      onSummary([](const Seen &request) { return reply(request, {goodSummary()}); }),
      onWarmUp([](const Seen &request) { return reply(request, {.text = "ok", .cutOff = true}); }) {
    server.setHandler([this](const ReceivedRequest &received) { return answer(received); });
}

ScriptedReply StrictModel::reply(const Seen &request, Answer answer) {
    answer.promptTokens = request.tokens;
    answer.cachedTokens = request.cached;
    return chatReply(answer);
}

Utf8 StrictModel::goodSummary(const Utf8 &remark) {
    return "## Goal\nTHE-SUMMARY " + remark +
           "\n## Constraints\nNone.\n## Progress\nSome.\n## Key Decisions\nFew.\n## Next Steps\nGo on.\n"
           "## Critical Context\n" +
           prose(200).trimmed();
}

QList<Seen> StrictModel::requests(Purpose purpose) const {
    QList<Seen> found = seen;
    found.removeIf([&](const Seen &request) { return request.purpose != purpose; });
    return found;
}

ScriptedReply StrictModel::answer(const ReceivedRequest &received) {
    Seen request{.body = received.json(), .number = received.number};
    request.parts += QJsonDocument(request.body[u"tools"].toArray()).toJson(QJsonDocument::Compact);
    for (const QJsonValue message : request.messages())
        request.parts += QJsonDocument(message.toObject()).toJson(QJsonDocument::Compact);
    request.purpose = purposeOf(request);
    request.tokens = countTokens(request.parts.join());
    request.cached = cachedOf(request);

    const qint64 needed = request.tokens + request.body[u"max_tokens"].toInt();
    if (needed > window || !pairsEveryCall(request.messages())) {
        refusals +=
            needed <= window ? u"A tool call is parted from its result."_s
            : namesItsWindow
                ? u"This model's maximum context length is %1 tokens. You sent %2 and asked for %3."_s.arg(window)
                      .arg(request.tokens)
                      .arg(needed - request.tokens)
                : u"Your input exceeds the context window of this model."_s;
        return ScriptedReply::error(400, refusals.last());
    }
    seen += request;
    if (request.purpose == Purpose::WarmUp)
        return onWarmUp(request);
    return request.purpose == Purpose::Summary ? onSummary(request) : onTurn(request);
}

qint64 StrictModel::cachedOf(const Seen &request) const {
    qsizetype shared = 0;
    for (const Seen &earlier : cache == Cache::Prefixes ? seen : seen.mid(seen.size() - 1))
        shared = std::max<qsizetype>(shared,
                                     std::ranges::mismatch(request.parts, earlier.parts).in1 - request.parts.begin());
    return cache == Cache::None ? 0 : countTokens(request.parts.mid(0, shared).join());
}

Utf8 prose(qsizetype bytes, quint32 seed) {
    static const QByteArrayList words =
        QByteArray("hazel stool rods grow from the old wood and are cut again in winter for fences").split(' ');
    QRandomGenerator dice(seed);
    Utf8 text;
    while (text.size() < bytes)
        text += words.at(dice.bounded(words.size())) + ' ';
    return text;
}

} // namespace coppice::test
