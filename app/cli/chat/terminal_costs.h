#pragma once

#include "conversation.h"

// What the terminal says of a session's tokens and money.
namespace coppice::cli {

Result<QString> nextRequestText(const Conversation &conversation);
Result<QString> sessionCostText(const Conversation &conversation);
// Says what came of it.
Result<QString> allowUnpricedModel(const Conversation &conversation);

// Empty unless the request that has just ended broke the cache.
QString breakLine(const Conversation &conversation);
// What the user should know before sending.
QStringList priceHints(const Conversation &conversation);
// Such as " · cache 99.2 % · $0.84"; empty before the first request.
QString costStatus(const Conversation &conversation);

} // namespace coppice::cli
