#pragma once

#include "context/prompt.h"

namespace coppice {

// Guesses at a count of tokens, made without a tokenizer. Context corrects them by what the server reports.
qint64 estimateTokens(QByteArrayView utf8);
qint64 estimateTokens(const Message &message);
qint64 estimateTokens(const ToolSpec &tool);
qint64 estimateTokens(const Prompt &prompt);

// The length of the longest start of `text` that is within `tokens` and ends on a code point.
qsizetype bytesWithin(const Utf8 &text, qint64 tokens);

} // namespace coppice
