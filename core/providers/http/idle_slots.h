#pragma once

#include "providers/http/endpoint.h"

#include <QDeadlineTimer>

namespace coppice {

// llama-server takes a moment to notice a closed connection, and would give the next request another slot, with a cold
// cache. This calls `next` once no slot is busy, or the server does not tell, or the deadline has passed.
void whenSlotsAreIdle(QNetworkAccessManager &network, const Endpoint &endpoint, QDeadlineTimer deadline,
                      QObject *context, const std::function<void()> &next);

} // namespace coppice
