#pragma once

#include "session/block.h"
#include "support/scripted_reply.h"

namespace coppice::test {

// What a scripted model says, in no wire format.
struct Answer {
    Utf8 text;
    QList<ToolCall> calls;
    Utf8 reasoning;
    std::optional<qint64> promptTokens; // cached ones included; without it the reply reports no usage
    std::optional<qint64> cachedTokens; // without it the reply says nothing of the cache
    std::optional<qint64> outputTokens; // by default a quarter of the bytes
    bool cutOff = false;
    QString finishReason;     // in place of the one that fits
    qsizetype pieceSize = 24; // bytes of text in one event
};

// The answer as a stream of Chat Completions, Messages, Responses or Ollama's chat API.
ScriptedReply chatReply(const Answer &answer);
ScriptedReply messagesReply(const Answer &answer);
ScriptedReply responsesReply(const Answer &answer);
ScriptedReply ollamaReply(const Answer &answer);

// A reply to GET /v1/models.
ScriptedReply modelList(const QStringList &ids, qint64 contextWindow);

} // namespace coppice::test
