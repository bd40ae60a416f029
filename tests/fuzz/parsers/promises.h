#pragma once

#include "context/context.h"

namespace coppice::fuzz {

void require(bool holds, const char *promise);
void requireStorable(const Body &body);
void requireSendable(const Context &context, const QString &api);

// `bytes` as a network might deliver them. The length of a piece depends on the whole, so the fuzzer varies it.
QByteArrayList piecesOf(const QByteArray &bytes);

} // namespace coppice::fuzz
